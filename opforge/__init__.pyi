# Written by `opforge generate`, format 1. Do not edit.
from math import inf
from typing import Any

import torch

from .spec.dtypes import COMPLEX as COMPLEX
from .spec.dtypes import FLOATS as FLOATS
from .spec.dtypes import INTEGERS as INTEGERS
from .spec.specs import ElementwiseSpec as ElementwiseSpec
from .spec.op import Op as Op
from .spec.specs import OpSpec as OpSpec
from .facade.programs.program import Placeholder as Placeholder
from .facade.programs.program import Program as Program
from .spec.specs import ReductionSpec as ReductionSpec
from .spec.specs import RowSpec as RowSpec
from .spec.specs import StridedSpec as StridedSpec
from .facade.tensor import Tensor as Tensor
from .facade.arrays import TensorArray as TensorArray
from .facade.functions import add_n as add_n
from .facade.arrays import add_n_array as add_n_array
from .facade.arrays import array_length as array_length
from .facade.arrays import array_read as array_read
from .facade.arrays import array_write as array_write
from .runtime.strided import as_strided as as_strided
from .runtime.strided import as_strided_copy as as_strided_copy
from .runtime.strided import as_strided_scatter as as_strided_scatter
from .bench.api import benchmark as benchmark
from .facade.programs.program import capture as capture
from .facade.functions import cast_ as cast_
from .verify.check import check as check
from .training.lists.clipping import clip_grad_norm_ as clip_grad_norm_
from .runtime.strided import contiguous as contiguous
from .facade.arrays import create_array as create_array
from .facade.arrays import create_array_like as create_array_like
from .spec.define import define as define
from .spec.define import elementwise as elementwise
from .export.explain import explain as explain
from .loading.extern import extern as extern
from .facade.creation import full as full
from .facade.creation import full_like as full_like
from .fusion.modules import fuse as fuse
from .facade.functions import increment as increment
from .loading.loader import load as load
from .facade.creation import ones as ones
from .facade.creation import ones_like as ones_like
from .spec.define import op as op
from . import optim as optim
from .spec.define import reduction as reduction
from .spec.define import rowwise as rowwise
from .facade.creation import tensor as tensor
from .facade.creation import zeros as zeros
from .facade.creation import zeros_like as zeros_like

__version__: str
__all__ = ['COMPLEX', 'FLOATS', 'INTEGERS', 'ElementwiseSpec', 'Op', 'OpSpec', 'Placeholder', 'Program', 'ReductionSpec', 'RowSpec', 'StridedSpec', 'Tensor', 'TensorArray', 'add_n', 'add_n_array', 'array_length', 'array_read', 'array_write', 'as_strided', 'as_strided_copy', 'as_strided_scatter', 'benchmark', 'capture', 'cast_', 'check', 'clip_grad_norm_', 'contiguous', 'create_array', 'create_array_like', 'define', 'elementwise', 'explain', 'extern', 'full', 'full_like', 'fuse', 'increment', 'load', 'ones', 'ones_like', 'op', 'optim', 'reduction', 'rowwise', 'tensor', 'zeros', 'zeros_like', 'abs', 'abs_', 'absolute', 'absolute_', 'acos', 'acos_', 'acosh', 'acosh_', 'adamw_step_', 'add', 'add_', 'add_rms_norm', 'addcdiv', 'addcdiv_', 'addcmul', 'addcmul_', 'amax', 'amin', 'angle', 'arccos', 'arccos_', 'arccosh', 'arccosh_', 'arcsin', 'arcsin_', 'arcsinh', 'arcsinh_', 'arctan', 'arctan2', 'arctan2_', 'arctan_', 'arctanh', 'arctanh_', 'argmax', 'argmin', 'asin', 'asin_', 'asinh', 'asinh_', 'atan', 'atan2', 'atan2_', 'atan_', 'atanh', 'atanh_', 'batch_norm', 'bias_gelu', 'bitwise_and', 'bitwise_and_', 'bitwise_left_shift', 'bitwise_left_shift_', 'bitwise_not', 'bitwise_not_', 'bitwise_or', 'bitwise_or_', 'bitwise_right_shift', 'bitwise_right_shift_', 'bitwise_xor', 'bitwise_xor_', 'cast', 'causal_conv1d', 'ceil', 'ceil_', 'celu', 'celu_', 'clamp', 'clamp_', 'clamp_max', 'clamp_max_', 'clamp_min', 'clamp_min_', 'clip', 'clip_', 'complex', 'conj', 'conj_', 'conj_physical', 'conj_physical_', 'copy_', 'copysign', 'copysign_', 'cos', 'cos_', 'cosh', 'cosh_', 'cross_entropy', 'cumsum', 'deg2rad', 'deg2rad_', 'digamma', 'digamma_', 'div', 'div_', 'divide', 'divide_', 'dropout', 'elu', 'elu_', 'entr', 'eq', 'eq_', 'erf', 'erf_', 'erfc', 'erfc_', 'erfcx', 'erfinv', 'erfinv_', 'exp', 'exp2', 'exp2_', 'exp_', 'expit', 'expit_', 'expm1', 'expm1_', 'fake_quantize', 'fill', 'fill_', 'fix', 'fix_', 'flip', 'float_power', 'float_power_', 'floor', 'floor_', 'floor_divide', 'floor_divide_', 'fma', 'fma_', 'fmax', 'fmin', 'fmod', 'fmod_', 'frac', 'frac_', 'frexp', 'from_float8', 'gammaln', 'gammaln_', 'gcd', 'gcd_', 'ge', 'ge_', 'geglu', 'gelu', 'gelu_', 'greater', 'greater_', 'greater_equal', 'greater_equal_', 'group_norm', 'gt', 'gt_', 'hardshrink', 'hardsigmoid', 'hardsigmoid_', 'hardswish', 'hardswish_', 'hardtanh', 'hardtanh_', 'heaviside', 'heaviside_', 'hypot', 'hypot_', 'i0', 'i0_', 'i0e', 'i1', 'i1e', 'imag', 'isclose', 'isfinite', 'isinf', 'isnan', 'isneginf', 'isposinf', 'isreal', 'layer_norm', 'lcm', 'lcm_', 'ldexp', 'ldexp_', 'le', 'le_', 'leaky_relu', 'leaky_relu_', 'lerp', 'lerp_', 'less', 'less_', 'less_equal', 'less_equal_', 'lgamma', 'lgamma_', 'linear_cross_entropy', 'log', 'log10', 'log10_', 'log1p', 'log1p_', 'log2', 'log2_', 'log_', 'log_ndtr', 'log_softmax', 'logaddexp', 'logaddexp2', 'logical_and', 'logical_and_', 'logical_not', 'logical_not_', 'logical_or', 'logical_or_', 'logical_xor', 'logical_xor_', 'logit', 'logit_', 'logsigmoid', 'logsumexp', 'lt', 'lt_', 'masked_fill', 'masked_fill_', 'maximum', 'maximum_', 'mean', 'minimum', 'minimum_', 'mish', 'mish_', 'mul', 'mul_', 'multigammaln', 'multigammaln_', 'multiply', 'multiply_', 'mvlgamma', 'mvlgamma_', 'nan_to_num', 'nan_to_num_', 'ndtr', 'ndtri', 'ne', 'ne_', 'neg', 'neg_', 'negative', 'negative_', 'nextafter', 'nextafter_', 'normalize', 'not_equal', 'not_equal_', 'permute_copy', 'polar', 'positive', 'pow', 'pow_', 'psi', 'psi_', 'rad2deg', 'rad2deg_', 'real', 'reciprocal', 'reciprocal_', 'relu', 'relu6', 'relu6_', 'relu_', 'remainder', 'remainder_', 'rms_norm', 'rope', 'round', 'round_', 'rsqrt', 'rsqrt_', 'rsub', 'scale', 'scale_', 'scaled_dot_product_attention', 'scan', 'selective_scan', 'selu', 'selu_', 'sgn', 'sgn_', 'sigmoid', 'sigmoid_', 'sign', 'sign_', 'signbit', 'silu', 'silu_', 'sin', 'sin_', 'sinc', 'sinc_', 'sinh', 'sinh_', 'snake', 'softcap', 'softmax', 'softplus', 'softshrink', 'softsign', 'sqrt', 'sqrt_', 'square', 'square_', 'squared_relu', 'std', 'stochastic_round', 'sub', 'sub_', 'subtract', 'subtract_', 'sum', 'swiglu', 'tan', 'tan_', 'tanh', 'tanh_', 'tanhshrink', 'threshold', 'threshold_', 'to_float8', 'true_divide', 'true_divide_', 'trunc', 'trunc_', 'var', 'where', 'xlog1py', 'xlogy', 'xlogy_']

class _abs(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The magnitude of x, exact for real x. The minimum of a signed integer type stays as it is. """

class _abs_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`abs`, written over its first argument. """

class _acos(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse cosine. """

class _acos_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`acos`, written over its first argument. """

class _acosh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse hyperbolic cosine. """

class _acosh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`acosh`, written over its first argument. """

class _adamw_step_(Op):
    def __call__(self, param: Any, grad: Any, exp_avg: Any, exp_avg_sq: Any, step: Any, lr: Any = 0.001, beta1: Any = 0.9, beta2: Any = 0.999, eps: Any = 1e-08, weight_decay: Any = 0.01) -> Any:  # type: ignore[override]
        """One step of `torch.optim.AdamW`, written over `param` and both averages.

        `step` counts from 1. """

class _add(Op):
    def __call__(self, x: Any, y: Any, *, alpha: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """x + y, or x + alpha*y. For bools it is `or`. """

class _add_(Op):
    def __call__(self, x: Any, y: Any, *, alpha: Any = None) -> Any:  # type: ignore[override]
        """`add`, written over its first argument. """

class _add_rms_norm(Op):
    def __call__(self, x: Any, residual: Any, weight: Any = None, eps: Any = None) -> Any:  # type: ignore[override]
        """The `rms_norm` of x + residual over the last dimension, and that sum. """

class _addcdiv(Op):
    def __call__(self, x: Any, tensor1: Any, tensor2: Any, *, value: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """x + value*tensor1/tensor2. """

class _addcdiv_(Op):
    def __call__(self, x: Any, tensor1: Any, tensor2: Any, *, value: Any = None) -> Any:  # type: ignore[override]
        """`addcdiv`, written over its first argument. """

class _addcmul(Op):
    def __call__(self, x: Any, tensor1: Any, tensor2: Any, *, value: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """x + value*tensor1*tensor2. """

class _addcmul_(Op):
    def __call__(self, x: Any, tensor1: Any, tensor2: Any, *, value: Any = None) -> Any:  # type: ignore[override]
        """`addcmul`, written over its first argument. """

class _amax(Op):
    def __call__(self, input: Any, dim: Any = (), keepdim: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """The largest over `dim`, or NaN if there is one. Ties share the gradient. """

class _amin(Op):
    def __call__(self, input: Any, dim: Any = (), keepdim: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """The smallest over `dim`, or NaN if there is one. Ties share the gradient. """

class _angle(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The argument of x, in radians. For real x it is pi below zero, else 0. """

class _argmax(Op):
    def __call__(self, input: Any, dim: Any = None, keepdim: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """Where the first NaN is along `dim`, or else the first of the largest. """

class _argmin(Op):
    def __call__(self, input: Any, dim: Any = None, keepdim: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """Where the first NaN is along `dim`, or else the first of the smallest. """

class _asin(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse sine. """

class _asin_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`asin`, written over its first argument. """

class _asinh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse hyperbolic sine. """

class _asinh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`asinh`, written over its first argument. """

class _atan(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse tangent. """

class _atan2(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The angle whose tangent is x / y, in the quadrant that their signs give. """

class _atan2_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`atan2`, written over its first argument. """

class _atan_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`atan`, written over its first argument. """

class _atanh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse hyperbolic tangent. """

class _atanh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`atanh`, written over its first argument. """

class _batch_norm(Op):
    def __call__(self, input: Any, running_mean: Any, running_var: Any, weight: Any = None, bias: Any = None, training: Any = False, momentum: Any = 0.1, eps: Any = 1e-05) -> Any:  # type: ignore[override]
        """Each channel less its mean, over its deviation, times a weight and plus a bias.

        In training these are the batch's, and the running statistics move toward them in place. """

class _bias_gelu(Op):
    def __call__(self, x: Any, bias: Any, approximate: Any = 'none', *, out: Any = None) -> Any:  # type: ignore[override]
        """gelu(x + bias). """

class _bitwise_and(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x & y. """

class _bitwise_and_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`bitwise_and`, written over its first argument. """

class _bitwise_left_shift(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x << y. A count that is negative or past the width gives 0. """

class _bitwise_left_shift_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`bitwise_left_shift`, written over its first argument. """

class _bitwise_not(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """~x. For bools it is `not`. """

class _bitwise_not_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`bitwise_not`, written over its first argument. """

class _bitwise_or(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x | y. """

class _bitwise_or_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`bitwise_or`, written over its first argument. """

class _bitwise_right_shift(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x >> y. A count that is negative or past the width gives 0, or -1 for a negative x. """

class _bitwise_right_shift_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`bitwise_right_shift`, written over its first argument. """

class _bitwise_xor(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x ^ y. """

class _bitwise_xor_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`bitwise_xor`, written over its first argument. """

class _cast(Op):
    def __call__(self, x: Any, dtype: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x as another dtype.

        To a float it rounds once, to nearest even. From a float to an integer it truncates and
        saturates, and NaN gives 0. Between integers it wraps. """

class _causal_conv1d(Op):
    def __call__(self, x: Any, weight: Any, bias: Any = None, activation: Any = None) -> Any:  # type: ignore[override]
        """Each channel of x, (batch, channels, time), filtered with its row of `weight`.

        A row's last entry meets the present step, and what is before the start counts as 0.
        `activation` may be "silu". The result has x's dtype and layout. """

class _ceil(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The smallest whole number that is not below x. """

class _ceil_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`ceil`, written over its first argument. """

class _celu(Op):
    def __call__(self, x: Any, alpha: Any = 1.0, *, out: Any = None) -> Any:  # type: ignore[override]
        """x where it is positive, else alpha * (e^(x/alpha) - 1). """

class _celu_(Op):
    def __call__(self, x: Any, alpha: Any = 1.0) -> Any:  # type: ignore[override]
        """`celu`, written over its first argument. """

class _clamp(Op):
    def __call__(self, x: Any, min: Any = None, max: Any = None, *, out: Any = None) -> Any:  # type: ignore[override]
        """x, held between `min` and `max`, or NaN if any of them is. Either bound may be None. """

class _clamp_(Op):
    def __call__(self, x: Any, min: Any = None, max: Any = None) -> Any:  # type: ignore[override]
        """`clamp`, written over its first argument. """

class _clamp_max(Op):
    def __call__(self, x: Any, max: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`minimum(x, max)`, but on a tie x has all of the gradient. """

class _clamp_max_(Op):
    def __call__(self, x: Any, max: Any) -> Any:  # type: ignore[override]
        """`clamp_max`, written over its first argument. """

class _clamp_min(Op):
    def __call__(self, x: Any, min: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`maximum(x, min)`, but on a tie x has all of the gradient. """

class _clamp_min_(Op):
    def __call__(self, x: Any, min: Any) -> Any:  # type: ignore[override]
        """`clamp_min`, written over its first argument. """

class _complex(Op):
    def __call__(self, real: Any, imag: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The complex number with these parts. """

class _conj(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The complex conjugate, as a new tensor. Real values come back equal. """

class _conj_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`conj`, written over its first argument. """

class _copy_(Op):
    def __call__(self, dst: Any, src: Any) -> Any:  # type: ignore[override]
        """Write src over dst, broadcast to its shape and `cast` to its dtype. Returns dst. """

class _copysign(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The magnitude of x with the sign bit of y.

        An integer or bool x keeps its dtype, unless y is a float tensor. """

class _copysign_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`copysign`, written over its first argument. """

class _cos(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The cosine of x radians, accurate however large x is. """

class _cos_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`cos`, written over its first argument. """

class _cosh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The hyperbolic cosine. """

class _cosh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`cosh`, written over its first argument. """

class _cross_entropy(Op):
    def __call__(self, input: Any, target: Any, weight: Any = None, size_average: Any = None, ignore_index: Any = -100, reduce: Any = None, reduction: Any = 'mean', label_smoothing: Any = 0.0, *, softcap: Any = None, z_loss: Any = 0.0) -> Any:  # type: ignore[override]
        """Torch's loss on logits, for class numbers or probabilities.

        `softcap` c first turns the logits into c*tanh(x/c). `z_loss` z adds z*logsumexp^2 for each
        row that counts. An ignored row has loss and gradient 0, whatever it holds. """

class _cumsum(Op):
    def __call__(self, input: Any, dim: Any, *, dtype: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """The running sum along `dim`, added up wide. Integers and bools give int64. """

class _deg2rad(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """An angle in degrees, in radians. """

class _deg2rad_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`deg2rad`, written over its first argument. """

class _digamma(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The derivative of `lgamma`. Beside its negative roots, the error in float64 is absolute. """

class _digamma_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`digamma`, written over its first argument. """

class _div(Op):
    def __call__(self, x: Any, y: Any, *, rounding_mode: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """x / y, or rounded by "floor" or "trunc". An integer y of 0 is an error on the CPU. """

class _div_(Op):
    def __call__(self, x: Any, y: Any, *, rounding_mode: Any = None) -> Any:  # type: ignore[override]
        """`div`, written over its first argument. """

class _dropout(Op):
    def __call__(self, input: Any, p: Any = 0.5, training: Any = True) -> Any:  # type: ignore[override]
        """Each element made 0 with chance p, and the others divided by 1 - p. No mask is kept. """

class _elu(Op):
    def __call__(self, x: Any, alpha: Any = 1.0, *, out: Any = None) -> Any:  # type: ignore[override]
        """x where it is positive, else alpha * (e^x - 1). """

class _elu_(Op):
    def __call__(self, x: Any, alpha: Any = 1.0) -> Any:  # type: ignore[override]
        """`elu`, written over its first argument. """

class _entr(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """-x * log(x). It is 0 at 0 and -inf below. """

class _eq(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x == y. """

class _eq_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`eq`, written over its first argument. """

class _erf(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The error function. """

class _erf_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`erf`, written over its first argument. """

class _erfc(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1 - erf(x), accurate in the tail. """

class _erfc_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`erfc`, written over its first argument. """

class _erfcx(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """exp(x*x) * erfc(x), which neither overflows nor underflows for large x. """

class _erfinv(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The inverse of the error function. """

class _erfinv_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`erfinv`, written over its first argument. """

class _exp(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """e^x. """

class _exp2(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """2^x. """

class _exp2_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`exp2`, written over its first argument. """

class _exp_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`exp`, written over its first argument. """

class _expm1(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """e^x - 1, accurate near 0. """

class _expm1_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`expm1`, written over its first argument. """

class _fake_quantize(Op):
    def __call__(self, x: Any, scale: Any, zero_point: Any = 0, quant_min: Any = -128, quant_max: Any = 127, *, out: Any = None) -> Any:  # type: ignore[override]
        """x as it comes back from integers in [quant_min, quant_max], which are `scale` apart.

        The gradient treats the rounding as the identity. So it passes straight through to x inside
        the range and is 0 outside, and `scale` and `zero_point` can be learned. """

class _fill(Op):
    def __call__(self, x: Any, value: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`value`, with the shape and the dtype of x. """

class _fill_(Op):
    def __call__(self, x: Any, value: Any) -> Any:  # type: ignore[override]
        """`fill`, written over its first argument. """

class _flip(Op):
    def __call__(self, x: Any, dims: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """A contiguous copy, reversed along `dims`. """

class _float_power(Op):
    def __call__(self, x: Any, exponent: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x ** exponent in float64 or complex128, whatever the dtypes of the inputs. """

class _float_power_(Op):
    def __call__(self, x: Any, exponent: Any) -> Any:  # type: ignore[override]
        """`float_power`, written over its first argument. """

class _floor(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The largest whole number that is not above x. """

class _floor_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`floor`, written over its first argument. """

class _floor_divide(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x // y: the floor of the exact quotient. An integer y of 0 is an error on the CPU. """

class _floor_divide_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`floor_divide`, written over its first argument. """

class _fma(Op):
    def __call__(self, x: Any, y: Any, z: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x*y + z, rounded once. """

class _fma_(Op):
    def __call__(self, x: Any, y: Any, z: Any) -> Any:  # type: ignore[override]
        """`fma`, written over its first argument. """

class _fmax(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The larger of x and y. If just one is NaN, it is the other. """

class _fmin(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The smaller of x and y. If just one is NaN, it is the other. """

class _fmod(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The remainder with the sign of x. An integer y of 0 is an error on the CPU. """

class _fmod_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`fmod`, written over its first argument. """

class _frac(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x - trunc(x). """

class _frac_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`frac`, written over its first argument. """

class _frexp(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """A mantissa of size 0.5 up to 1, and an int32 exponent. 0, inf and NaN give (x, 0). """

class _from_float8(Op):
    def __call__(self, x: Any, scale: Any, dtype: Any = torch.float32, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * scale as `dtype`, for a float8 x. """

class _gcd(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The greatest common divisor. gcd(0, 0) is 0. """

class _gcd_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`gcd`, written over its first argument. """

class _ge(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x >= y. """

class _ge_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`ge`, written over its first argument. """

class _geglu(Op):
    def __call__(self, gate: Any, up: Any, approximate: Any = 'none', *, out: Any = None) -> Any:  # type: ignore[override]
        """gelu(gate) * up. """

class _gelu(Op):
    def __call__(self, x: Any, approximate: Any = 'none', *, out: Any = None) -> Any:  # type: ignore[override]
        """x * ndtr(x), or with `approximate="tanh"` its tanh form. Both are accurate in the tail. """

class _gelu_(Op):
    def __call__(self, x: Any, approximate: Any = 'none') -> Any:  # type: ignore[override]
        """`gelu`, written over its first argument. """

class _group_norm(Op):
    def __call__(self, input: Any, num_groups: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-05) -> Any:  # type: ignore[override]
        """`layer_norm` of each sample's groups of channels, with a weight and a bias a channel. """

class _gt(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x > y. """

class _gt_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`gt`, written over its first argument. """

class _hardshrink(Op):
    def __call__(self, x: Any, lambd: Any = 0.5, *, out: Any = None) -> Any:  # type: ignore[override]
        """0 where |x| is at most `lambd`, else x. """

class _hardsigmoid(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """(x + 3) / 6, clamped to [0, 1]. """

class _hardsigmoid_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`hardsigmoid`, written over its first argument. """

class _hardswish(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * hardsigmoid(x). """

class _hardswish_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`hardswish`, written over its first argument. """

class _hardtanh(Op):
    def __call__(self, x: Any, min_val: Any = -1, max_val: Any = 1, *, out: Any = None) -> Any:  # type: ignore[override]
        """x clamped to [min_val, max_val]. The gradient is 0 at both ends. """

class _hardtanh_(Op):
    def __call__(self, x: Any, min_val: Any = -1, max_val: Any = 1) -> Any:  # type: ignore[override]
        """`hardtanh`, written over its first argument. """

class _heaviside(Op):
    def __call__(self, x: Any, values: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1 where x is above zero, `values` where it is zero, and 0 elsewhere. """

class _heaviside_(Op):
    def __call__(self, x: Any, values: Any) -> Any:  # type: ignore[override]
        """`heaviside`, written over its first argument. """

class _hypot(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """sqrt(x*x + y*y), with no overflow or underflow on the way. """

class _hypot_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`hypot`, written over its first argument. """

class _i0(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The modified Bessel function of the first kind of order 0. """

class _i0_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`i0`, written over its first argument. """

class _i0e(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """i0(x) * exp(-abs(x)). """

class _i1(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The modified Bessel function of the first kind of order 1. """

class _i1e(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """i1(x) * exp(-abs(x)). """

class _imag(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The imaginary part, as a new tensor. For real values it is zero. """

class _isclose(Op):
    def __call__(self, x: Any, y: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x equals y, or both are finite and |x - y| <= atol + rtol*|y|. """

class _isfinite(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether no part of x is infinite or NaN. """

class _isinf(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x, or a part of it, is infinite. """

class _isnan(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x, or a part of it, is NaN. """

class _isneginf(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x is -inf. """

class _isposinf(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x is inf. """

class _isreal(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether the imaginary part of x is zero. """

class _layer_norm(Op):
    def __call__(self, input: Any, normalized_shape: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-05) -> Any:  # type: ignore[override]
        """(x - mean) / sqrt(variance + eps) * weight + bias, over the last dimensions, in x's dtype. """

class _lcm(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The least common multiple, or 0 if x or y is. One that does not fit wraps. """

class _lcm_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`lcm`, written over its first argument. """

class _ldexp(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * 2**y. It overflows only if the result does, and a whole y rounds once. """

class _ldexp_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`ldexp`, written over its first argument. """

class _le(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x <= y. """

class _le_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`le`, written over its first argument. """

class _leaky_relu(Op):
    def __call__(self, x: Any, negative_slope: Any = 0.01, *, out: Any = None) -> Any:  # type: ignore[override]
        """x where it is positive, else negative_slope * x. The slope may be a learned tensor. """

class _leaky_relu_(Op):
    def __call__(self, x: Any, negative_slope: Any = 0.01) -> Any:  # type: ignore[override]
        """`leaky_relu`, written over its first argument. """

class _lerp(Op):
    def __call__(self, x: Any, end: Any, weight: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x + weight*(end - x). It starts from the nearer end, so weights 0 and 1 are exact. """

class _lerp_(Op):
    def __call__(self, x: Any, end: Any, weight: Any) -> Any:  # type: ignore[override]
        """`lerp`, written over its first argument. """

class _lgamma(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(abs(gamma(x))). Beside its roots below -2, the error in float64 is absolute. """

class _lgamma_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`lgamma`, written over its first argument. """

class _linear_cross_entropy(Op):
    def __call__(self, input: Any, linear_weight: Any, target: Any, *, linear_bias: Any = None, weight: Any = None, reduction: Any = 'mean', ignore_index: Any = None, label_smoothing: Any = 0.0, options: Any = None, softcap: Any = None, z_loss: Any = 0.0) -> Any:  # type: ignore[override]
        """`cross_entropy` of `linear(input, linear_weight, linear_bias)`, without all the logits.

        Of torch's `options` it reads `batch_chunk_size`, the number of tokens in a block. """

class _log(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The natural logarithm. """

class _log10(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The logarithm to base 10. """

class _log10_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`log10`, written over its first argument. """

class _log1p(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(1 + x), accurate near 0. """

class _log1p_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`log1p`, written over its first argument. """

class _log2(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The logarithm to base 2. """

class _log2_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`log2`, written over its first argument. """

class _log_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`log`, written over its first argument. """

class _log_ndtr(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(ndtr(x)), accurate in both tails. """

class _log_softmax(Op):
    def __call__(self, input: Any, dim: Any = None, dtype: Any = None, *, _stacklevel: Any = 3) -> Any:  # type: ignore[override]
        """The logarithm of `softmax`, with all its digits at the largest value too. """

class _logaddexp(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(e^x + e^y), with no overflow. """

class _logaddexp2(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log2(2^x + 2^y), with no overflow. """

class _logical_and(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether neither x nor y is zero. """

class _logical_and_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`logical_and`, written over its first argument. """

class _logical_not(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x is zero. """

class _logical_not_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`logical_not`, written over its first argument. """

class _logical_or(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x or y is not zero. """

class _logical_or_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`logical_or`, written over its first argument. """

class _logical_xor(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether just one of x and y is zero. """

class _logical_xor_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`logical_xor`, written over its first argument. """

class _logit(Op):
    def __call__(self, x: Any, eps: Any = None, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(x / (1 - x)). With `eps`, x is first clamped to [eps, 1 - eps]. """

class _logit_(Op):
    def __call__(self, x: Any, eps: Any = None) -> Any:  # type: ignore[override]
        """`logit`, written over its first argument. """

class _logsigmoid(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(sigmoid(x)), with no overflow. """

class _logsumexp(Op):
    def __call__(self, input: Any, dim: Any, keepdim: Any = False, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(sum(e^x)) over `dim`. A row of -inf gives -inf, and passes no gradient on. """

class _lt(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x < y. """

class _lt_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`lt`, written over its first argument. """

class _masked_fill(Op):
    def __call__(self, x: Any, mask: Any, value: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`value` where the mask is true, else x. The result has the dtype of x. """

class _masked_fill_(Op):
    def __call__(self, x: Any, mask: Any, value: Any) -> Any:  # type: ignore[override]
        """`masked_fill`, written over its first argument. """

class _maximum(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The larger of x and y, or NaN if either is. 0.0 is above -0.0. """

class _maximum_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`maximum`, written over its first argument. """

class _mean(Op):
    def __call__(self, x: Any, dim: Any = None, keepdim: Any = False, *, dtype: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """The mean over `dim`, or over everything, in `dtype`. Integers give the default float. """

class _minimum(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The smaller of x and y, or NaN if either is. -0.0 is below 0.0. """

class _minimum_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`minimum`, written over its first argument. """

class _mish(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * tanh(softplus(x)). """

class _mish_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`mish`, written over its first argument. """

class _mul(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * y. A real factor scales each part of a complex one, so inf stays inf. """

class _mul_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`mul`, written over its first argument. """

class _mvlgamma(Op):
    def __call__(self, x: Any, p: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The logarithm of the multivariate gamma function of dimension p, for x > (p - 1) / 2. """

class _mvlgamma_(Op):
    def __call__(self, x: Any, p: Any) -> Any:  # type: ignore[override]
        """`mvlgamma`, written over its first argument. """

class _nan_to_num(Op):
    def __call__(self, x: Any, nan: Any = 0.0, posinf: Any = None, neginf: Any = None, *, out: Any = None) -> Any:  # type: ignore[override]
        """x with NaN and the infinities replaced. By default those become the largest floats. """

class _nan_to_num_(Op):
    def __call__(self, x: Any, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:  # type: ignore[override]
        """`nan_to_num`, written over its first argument. """

class _ndtr(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The standard normal distribution function, accurate in the tail. """

class _ndtri(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The quantile of the standard normal distribution: the inverse of `ndtr`. """

class _ne(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x != y. """

class _ne_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`ne`, written over its first argument. """

class _neg(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """-x. It flips the sign of zeros and NaNs too. """

class _neg_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`neg`, written over its first argument. """

class _nextafter(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The float next to x in the direction of y. """

class _nextafter_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`nextafter`, written over its first argument. """

class _normalize(Op):
    def __call__(self, input: Any, p: Any = 2.0, dim: Any = 1, eps: Any = 1e-12, out: Any = None) -> Any:  # type: ignore[override]
        """x / max(its p-norm along `dim`, eps). """

class _permute_copy(Op):
    def __call__(self, x: Any, dims: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """A contiguous copy with the dimensions reordered. """

class _polar(Op):
    def __call__(self, abs: Any, angle: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The complex number with this magnitude and this angle. """

class _positive(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """+x, as a new tensor. """

class _pow(Op):
    def __call__(self, x: Any, exponent: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x ** exponent. A negative power of an integer is 0, unless it is 1 or -1. """

class _pow_(Op):
    def __call__(self, x: Any, exponent: Any) -> Any:  # type: ignore[override]
        """`pow`, written over its first argument. """

class _rad2deg(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """An angle in radians, in degrees. """

class _rad2deg_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`rad2deg`, written over its first argument. """

class _real(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The real part, as a new tensor. """

class _reciprocal(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1 / x. """

class _reciprocal_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`reciprocal`, written over its first argument. """

class _relu(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """max(x, 0). """

class _relu6(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x clamped to [0, 6]. """

class _relu6_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`relu6`, written over its first argument. """

class _relu_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`relu`, written over its first argument. """

class _remainder(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x % y: the remainder with the sign of y. An integer y of 0 is an error on the CPU. """

class _remainder_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`remainder`, written over its first argument. """

class _rms_norm(Op):
    def __call__(self, input: Any, normalized_shape: Any, weight: Any = None, eps: Any = None) -> Any:  # type: ignore[override]
        """x / sqrt(mean(x^2) + eps) * weight, over the last dimensions, in x's dtype. """

class _rope(Op):
    def __call__(self, x: Any, cos: Any, sin: Any, interleaved: Any = False) -> Any:  # type: ignore[override]
        """x*cos + turned(x)*sin, in x's dtype, where `turned` maps each pair (a, b) to (-b, a).

        Pairs are half a row apart, or with `interleaved` neighbours. """

class _round(Op):
    def __call__(self, x: Any, *, decimals: Any = 0, out: Any = None) -> Any:  # type: ignore[override]
        """x rounded to `decimals` places, with ties to even. """

class _round_(Op):
    def __call__(self, x: Any, *, decimals: Any = 0) -> Any:  # type: ignore[override]
        """`round`, written over its first argument. """

class _rsqrt(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1 / sqrt(x). """

class _rsqrt_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`rsqrt`, written over its first argument. """

class _rsub(Op):
    def __call__(self, x: Any, y: Any, alpha: Any = None, *, out: Any = None) -> Any:  # type: ignore[override]
        """y - x, or y - alpha*x. """

class _scale(Op):
    def __call__(self, x: Any, scale: Any = 1.0, bias: Any = 0.0, bias_after_scale: Any = True, *, out: Any = None) -> Any:  # type: ignore[override]
        """x*scale + bias, or (x + bias)*scale, cast to the dtype of x. """

class _scale_(Op):
    def __call__(self, x: Any, scale: Any = 1.0, bias: Any = 0.0, bias_after_scale: Any = True) -> Any:  # type: ignore[override]
        """`scale`, written over its first argument. """

class _scaled_dot_product_attention(Op):
    def __call__(self, query: Any, key: Any, value: Any, attn_mask: Any = None, dropout_p: Any = 0.0, is_causal: Any = False, *, scale: Any = None, enable_gqa: Any = False, window: Any = None, softcap: Any = None) -> Any:  # type: ignore[override]
        """softmax(query @ key.mT * scale + attn_mask) @ value, with no scores in memory.

        With `window` w, query i sees key j only if |i - j| < w. `softcap` c turns a scaled score s
        into c*tanh(s/c), before the mask is added. A query that sees no key gives 0. """

class _scan(Op):
    def __call__(self, a: Any, b: Any, dim: Any = -1, reverse: Any = False) -> Any:  # type: ignore[override]
        """h[t] = a[t]*h[t-1] + b[t] along `dim`, from h[0] = b[0]. With `reverse`, from the end. """

class _selective_scan(Op):
    def __call__(self, u: Any, delta: Any, A: Any, B: Any, C: Any, D: Any = None, z: Any = None) -> Any:  # type: ignore[override]
        """Mamba's recurrence, with no states in memory. The result has u's dtype.

        h[t] = exp(delta[t]*A)*h[t-1] + delta[t]*u[t]*B[t] from 0, and y[t] is the sum over the states
        of h[t]*C[t], plus D*u[t], times silu(z[t]). u, delta and z are (batch, channels, time), A is
        (channels, states), B and C are (batch, states, time), and D is (channels,). """

class _selu(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """elu, with the constants that keep a layer's mean at 0 and its variance at 1. """

class _selu_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`selu`, written over its first argument. """

class _sgn(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x / abs(x), and 0 at 0. For real x it is `sign`. """

class _sgn_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sgn`, written over its first argument. """

class _sigmoid(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1 / (1 + e^-x). """

class _sigmoid_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sigmoid`, written over its first argument. """

class _sign(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """1, -1 or 0. Both zeros and NaN give 0. """

class _sign_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sign`, written over its first argument. """

class _signbit(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """Whether x is negative. -0.0 is, and so is a NaN with its sign bit set. """

class _silu(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * sigmoid(x). """

class _silu_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`silu`, written over its first argument. """

class _sin(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The sine of x radians, accurate however large x is. """

class _sin_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sin`, written over its first argument. """

class _sinc(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """sin(pi x) / (pi x), and 1 at 0. """

class _sinc_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sinc`, written over its first argument. """

class _sinh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The hyperbolic sine. """

class _sinh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sinh`, written over its first argument. """

class _snake(Op):
    def __call__(self, x: Any, alpha: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x + sin(alpha*x)^2 / alpha, a periodic activation. At alpha = 0 it is its limit, x. """

class _softcap(Op):
    def __call__(self, x: Any, cap: Any = 30.0, *, out: Any = None) -> Any:  # type: ignore[override]
        """cap * tanh(x / cap): close to x near 0, and never beyond ±cap. """

class _softmax(Op):
    def __call__(self, input: Any, dim: Any = None, dtype: Any = None, *, _stacklevel: Any = 3) -> Any:  # type: ignore[override]
        """e^x over its sum along `dim`. With `dtype`, the input is cast first. """

class _softplus(Op):
    def __call__(self, x: Any, beta: Any = 1.0, threshold: Any = 20.0, *, out: Any = None) -> Any:  # type: ignore[override]
        """log(1 + e^(beta*x)) / beta, or x itself where beta*x is above `threshold`. """

class _softshrink(Op):
    def __call__(self, x: Any, lambd: Any = 0.5, *, out: Any = None) -> Any:  # type: ignore[override]
        """x moved toward 0 by `lambd`, and 0 where |x| is at most that. """

class _softsign(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x / (1 + |x|). """

class _sqrt(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The square root, correctly rounded for real x. """

class _sqrt_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`sqrt`, written over its first argument. """

class _square(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * x. Bools give int64. """

class _square_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`square`, written over its first argument. """

class _squared_relu(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """relu(x)^2. """

class _std(Op):
    def __call__(self, input: Any, dim: Any = None, unbiased: Any = None, keepdim: Any = False, *, correction: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """The square root of `var`. """

class _stochastic_round(Op):
    def __call__(self, x: Any, dtype: Any) -> Any:  # type: ignore[override]
        """One of the two neighbours of x in bfloat16, float16 or a float8, so that x is the mean. """

class _sub(Op):
    def __call__(self, x: Any, y: Any, *, alpha: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """x - y, or x - alpha*y. """

class _sub_(Op):
    def __call__(self, x: Any, y: Any, *, alpha: Any = None) -> Any:  # type: ignore[override]
        """`sub`, written over its first argument. """

class _sum(Op):
    def __call__(self, x: Any, dim: Any = None, keepdim: Any = False, *, dtype: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """The sum over `dim`, or over everything, in `dtype`. Integers and bools give int64. """

class _swiglu(Op):
    def __call__(self, gate: Any, up: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """silu(gate) * up. """

class _tan(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The tangent of x radians, accurate however large x is. """

class _tan_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`tan`, written over its first argument. """

class _tanh(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """The hyperbolic tangent. """

class _tanh_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`tanh`, written over its first argument. """

class _tanhshrink(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x - tanh(x), accurate near 0. """

class _threshold(Op):
    def __call__(self, x: Any, threshold: Any, value: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`value` where x is at or below `threshold`, else x. """

class _threshold_(Op):
    def __call__(self, x: Any, threshold: Any, value: Any) -> Any:  # type: ignore[override]
        """`threshold`, written over its first argument. """

class _to_float8(Op):
    def __call__(self, x: Any, scale: Any, dtype: Any = torch.float8_e4m3fn, *, out: Any = None) -> Any:  # type: ignore[override]
        """x / scale as a float8 dtype, saturating at its largest finite value.

        `from_float8` with the same scale undoes it. That is the scale that `torch._scaled_mm` takes. """

class _true_divide(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x / y. Integers give a float. """

class _true_divide_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`true_divide`, written over its first argument. """

class _trunc(Op):
    def __call__(self, x: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x without its fraction. """

class _trunc_(Op):
    def __call__(self, x: Any) -> Any:  # type: ignore[override]
        """`trunc`, written over its first argument. """

class _var(Op):
    def __call__(self, input: Any, dim: Any = None, unbiased: Any = None, keepdim: Any = False, *, correction: Any = None, out: Any = None) -> Any:  # type: ignore[override]
        """The variance over `dim`: the sum of squares over the count less `correction`, or less 1. """

class _where(Op):
    def __call__(self, condition: Any, input: Any, other: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """`input` where the condition holds, else `other`.

        Within a formula, the branch that is not taken adds exactly 0 to the gradient. """

class _xlog1py(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * log1p(y), and 0 where x is 0 and y is not NaN. """

class _xlogy(Op):
    def __call__(self, x: Any, y: Any, *, out: Any = None) -> Any:  # type: ignore[override]
        """x * log(y), and 0 where x is 0 and y is not NaN. """

class _xlogy_(Op):
    def __call__(self, x: Any, y: Any) -> Any:  # type: ignore[override]
        """`xlogy`, written over its first argument. """

abs: _abs
'The magnitude of x, exact for real x. The minimum of a signed integer type stays as it is.'
abs_: _abs_
'`abs`, written over its first argument.'
absolute: _abs
'The magnitude of x, exact for real x. The minimum of a signed integer type stays as it is.'
absolute_: _abs_
'`abs`, written over its first argument.'
acos: _acos
'The inverse cosine.'
acos_: _acos_
'`acos`, written over its first argument.'
acosh: _acosh
'The inverse hyperbolic cosine.'
acosh_: _acosh_
'`acosh`, written over its first argument.'
adamw_step_: _adamw_step_
'One step of `torch.optim.AdamW`, written over `param` and both averages.'
add: _add
'x + y, or x + alpha*y. For bools it is `or`.'
add_: _add_
'`add`, written over its first argument.'
add_rms_norm: _add_rms_norm
'The `rms_norm` of x + residual over the last dimension, and that sum.'
addcdiv: _addcdiv
'x + value*tensor1/tensor2.'
addcdiv_: _addcdiv_
'`addcdiv`, written over its first argument.'
addcmul: _addcmul
'x + value*tensor1*tensor2.'
addcmul_: _addcmul_
'`addcmul`, written over its first argument.'
amax: _amax
'The largest over `dim`, or NaN if there is one. Ties share the gradient.'
amin: _amin
'The smallest over `dim`, or NaN if there is one. Ties share the gradient.'
angle: _angle
'The argument of x, in radians. For real x it is pi below zero, else 0.'
arccos: _acos
'The inverse cosine.'
arccos_: _acos_
'`acos`, written over its first argument.'
arccosh: _acosh
'The inverse hyperbolic cosine.'
arccosh_: _acosh_
'`acosh`, written over its first argument.'
arcsin: _asin
'The inverse sine.'
arcsin_: _asin_
'`asin`, written over its first argument.'
arcsinh: _asinh
'The inverse hyperbolic sine.'
arcsinh_: _asinh_
'`asinh`, written over its first argument.'
arctan: _atan
'The inverse tangent.'
arctan2: _atan2
'The angle whose tangent is x / y, in the quadrant that their signs give.'
arctan2_: _atan2_
'`atan2`, written over its first argument.'
arctan_: _atan_
'`atan`, written over its first argument.'
arctanh: _atanh
'The inverse hyperbolic tangent.'
arctanh_: _atanh_
'`atanh`, written over its first argument.'
argmax: _argmax
'Where the first NaN is along `dim`, or else the first of the largest.'
argmin: _argmin
'Where the first NaN is along `dim`, or else the first of the smallest.'
asin: _asin
'The inverse sine.'
asin_: _asin_
'`asin`, written over its first argument.'
asinh: _asinh
'The inverse hyperbolic sine.'
asinh_: _asinh_
'`asinh`, written over its first argument.'
atan: _atan
'The inverse tangent.'
atan2: _atan2
'The angle whose tangent is x / y, in the quadrant that their signs give.'
atan2_: _atan2_
'`atan2`, written over its first argument.'
atan_: _atan_
'`atan`, written over its first argument.'
atanh: _atanh
'The inverse hyperbolic tangent.'
atanh_: _atanh_
'`atanh`, written over its first argument.'
batch_norm: _batch_norm
'Each channel less its mean, over its deviation, times a weight and plus a bias.'
bias_gelu: _bias_gelu
'gelu(x + bias).'
bitwise_and: _bitwise_and
'x & y.'
bitwise_and_: _bitwise_and_
'`bitwise_and`, written over its first argument.'
bitwise_left_shift: _bitwise_left_shift
'x << y. A count that is negative or past the width gives 0.'
bitwise_left_shift_: _bitwise_left_shift_
'`bitwise_left_shift`, written over its first argument.'
bitwise_not: _bitwise_not
'~x. For bools it is `not`.'
bitwise_not_: _bitwise_not_
'`bitwise_not`, written over its first argument.'
bitwise_or: _bitwise_or
'x | y.'
bitwise_or_: _bitwise_or_
'`bitwise_or`, written over its first argument.'
bitwise_right_shift: _bitwise_right_shift
'x >> y. A count that is negative or past the width gives 0, or -1 for a negative x.'
bitwise_right_shift_: _bitwise_right_shift_
'`bitwise_right_shift`, written over its first argument.'
bitwise_xor: _bitwise_xor
'x ^ y.'
bitwise_xor_: _bitwise_xor_
'`bitwise_xor`, written over its first argument.'
cast: _cast
'x as another dtype.'
causal_conv1d: _causal_conv1d
'Each channel of x, (batch, channels, time), filtered with its row of `weight`.'
ceil: _ceil
'The smallest whole number that is not below x.'
ceil_: _ceil_
'`ceil`, written over its first argument.'
celu: _celu
'x where it is positive, else alpha * (e^(x/alpha) - 1).'
celu_: _celu_
'`celu`, written over its first argument.'
clamp: _clamp
'x, held between `min` and `max`, or NaN if any of them is. Either bound may be None.'
clamp_: _clamp_
'`clamp`, written over its first argument.'
clamp_max: _clamp_max
'`minimum(x, max)`, but on a tie x has all of the gradient.'
clamp_max_: _clamp_max_
'`clamp_max`, written over its first argument.'
clamp_min: _clamp_min
'`maximum(x, min)`, but on a tie x has all of the gradient.'
clamp_min_: _clamp_min_
'`clamp_min`, written over its first argument.'
clip: _clamp
'x, held between `min` and `max`, or NaN if any of them is. Either bound may be None.'
clip_: _clamp_
'`clamp`, written over its first argument.'
complex: _complex
'The complex number with these parts.'
conj: _conj
'The complex conjugate, as a new tensor. Real values come back equal.'
conj_: _conj_
'`conj`, written over its first argument.'
conj_physical: _conj
'The complex conjugate, as a new tensor. Real values come back equal.'
conj_physical_: _conj_
'`conj`, written over its first argument.'
copy_: _copy_
'Write src over dst, broadcast to its shape and `cast` to its dtype. Returns dst.'
copysign: _copysign
'The magnitude of x with the sign bit of y.'
copysign_: _copysign_
'`copysign`, written over its first argument.'
cos: _cos
'The cosine of x radians, accurate however large x is.'
cos_: _cos_
'`cos`, written over its first argument.'
cosh: _cosh
'The hyperbolic cosine.'
cosh_: _cosh_
'`cosh`, written over its first argument.'
cross_entropy: _cross_entropy
"Torch's loss on logits, for class numbers or probabilities."
cumsum: _cumsum
'The running sum along `dim`, added up wide. Integers and bools give int64.'
deg2rad: _deg2rad
'An angle in degrees, in radians.'
deg2rad_: _deg2rad_
'`deg2rad`, written over its first argument.'
digamma: _digamma
'The derivative of `lgamma`. Beside its negative roots, the error in float64 is absolute.'
digamma_: _digamma_
'`digamma`, written over its first argument.'
div: _div
'x / y, or rounded by "floor" or "trunc". An integer y of 0 is an error on the CPU.'
div_: _div_
'`div`, written over its first argument.'
divide: _div
'x / y, or rounded by "floor" or "trunc". An integer y of 0 is an error on the CPU.'
divide_: _div_
'`div`, written over its first argument.'
dropout: _dropout
'Each element made 0 with chance p, and the others divided by 1 - p. No mask is kept.'
elu: _elu
'x where it is positive, else alpha * (e^x - 1).'
elu_: _elu_
'`elu`, written over its first argument.'
entr: _entr
'-x * log(x). It is 0 at 0 and -inf below.'
eq: _eq
'x == y.'
eq_: _eq_
'`eq`, written over its first argument.'
erf: _erf
'The error function.'
erf_: _erf_
'`erf`, written over its first argument.'
erfc: _erfc
'1 - erf(x), accurate in the tail.'
erfc_: _erfc_
'`erfc`, written over its first argument.'
erfcx: _erfcx
'exp(x*x) * erfc(x), which neither overflows nor underflows for large x.'
erfinv: _erfinv
'The inverse of the error function.'
erfinv_: _erfinv_
'`erfinv`, written over its first argument.'
exp: _exp
'e^x.'
exp2: _exp2
'2^x.'
exp2_: _exp2_
'`exp2`, written over its first argument.'
exp_: _exp_
'`exp`, written over its first argument.'
expit: _sigmoid
'1 / (1 + e^-x).'
expit_: _sigmoid_
'`sigmoid`, written over its first argument.'
expm1: _expm1
'e^x - 1, accurate near 0.'
expm1_: _expm1_
'`expm1`, written over its first argument.'
fake_quantize: _fake_quantize
'x as it comes back from integers in [quant_min, quant_max], which are `scale` apart.'
fill: _fill
'`value`, with the shape and the dtype of x.'
fill_: _fill_
'`fill`, written over its first argument.'
fix: _trunc
'x without its fraction.'
fix_: _trunc_
'`trunc`, written over its first argument.'
flip: _flip
'A contiguous copy, reversed along `dims`.'
float_power: _float_power
'x ** exponent in float64 or complex128, whatever the dtypes of the inputs.'
float_power_: _float_power_
'`float_power`, written over its first argument.'
floor: _floor
'The largest whole number that is not above x.'
floor_: _floor_
'`floor`, written over its first argument.'
floor_divide: _floor_divide
'x // y: the floor of the exact quotient. An integer y of 0 is an error on the CPU.'
floor_divide_: _floor_divide_
'`floor_divide`, written over its first argument.'
fma: _fma
'x*y + z, rounded once.'
fma_: _fma_
'`fma`, written over its first argument.'
fmax: _fmax
'The larger of x and y. If just one is NaN, it is the other.'
fmin: _fmin
'The smaller of x and y. If just one is NaN, it is the other.'
fmod: _fmod
'The remainder with the sign of x. An integer y of 0 is an error on the CPU.'
fmod_: _fmod_
'`fmod`, written over its first argument.'
frac: _frac
'x - trunc(x).'
frac_: _frac_
'`frac`, written over its first argument.'
frexp: _frexp
'A mantissa of size 0.5 up to 1, and an int32 exponent. 0, inf and NaN give (x, 0).'
from_float8: _from_float8
'x * scale as `dtype`, for a float8 x.'
gammaln: _lgamma
'log(abs(gamma(x))). Beside its roots below -2, the error in float64 is absolute.'
gammaln_: _lgamma_
'`lgamma`, written over its first argument.'
gcd: _gcd
'The greatest common divisor. gcd(0, 0) is 0.'
gcd_: _gcd_
'`gcd`, written over its first argument.'
ge: _ge
'x >= y.'
ge_: _ge_
'`ge`, written over its first argument.'
geglu: _geglu
'gelu(gate) * up.'
gelu: _gelu
'x * ndtr(x), or with `approximate="tanh"` its tanh form. Both are accurate in the tail.'
gelu_: _gelu_
'`gelu`, written over its first argument.'
greater: _gt
'x > y.'
greater_: _gt_
'`gt`, written over its first argument.'
greater_equal: _ge
'x >= y.'
greater_equal_: _ge_
'`ge`, written over its first argument.'
group_norm: _group_norm
"`layer_norm` of each sample's groups of channels, with a weight and a bias a channel."
gt: _gt
'x > y.'
gt_: _gt_
'`gt`, written over its first argument.'
hardshrink: _hardshrink
'0 where |x| is at most `lambd`, else x.'
hardsigmoid: _hardsigmoid
'(x + 3) / 6, clamped to [0, 1].'
hardsigmoid_: _hardsigmoid_
'`hardsigmoid`, written over its first argument.'
hardswish: _hardswish
'x * hardsigmoid(x).'
hardswish_: _hardswish_
'`hardswish`, written over its first argument.'
hardtanh: _hardtanh
'x clamped to [min_val, max_val]. The gradient is 0 at both ends.'
hardtanh_: _hardtanh_
'`hardtanh`, written over its first argument.'
heaviside: _heaviside
'1 where x is above zero, `values` where it is zero, and 0 elsewhere.'
heaviside_: _heaviside_
'`heaviside`, written over its first argument.'
hypot: _hypot
'sqrt(x*x + y*y), with no overflow or underflow on the way.'
hypot_: _hypot_
'`hypot`, written over its first argument.'
i0: _i0
'The modified Bessel function of the first kind of order 0.'
i0_: _i0_
'`i0`, written over its first argument.'
i0e: _i0e
'i0(x) * exp(-abs(x)).'
i1: _i1
'The modified Bessel function of the first kind of order 1.'
i1e: _i1e
'i1(x) * exp(-abs(x)).'
imag: _imag
'The imaginary part, as a new tensor. For real values it is zero.'
isclose: _isclose
'Whether x equals y, or both are finite and |x - y| <= atol + rtol*|y|.'
isfinite: _isfinite
'Whether no part of x is infinite or NaN.'
isinf: _isinf
'Whether x, or a part of it, is infinite.'
isnan: _isnan
'Whether x, or a part of it, is NaN.'
isneginf: _isneginf
'Whether x is -inf.'
isposinf: _isposinf
'Whether x is inf.'
isreal: _isreal
'Whether the imaginary part of x is zero.'
layer_norm: _layer_norm
"(x - mean) / sqrt(variance + eps) * weight + bias, over the last dimensions, in x's dtype."
lcm: _lcm
'The least common multiple, or 0 if x or y is. One that does not fit wraps.'
lcm_: _lcm_
'`lcm`, written over its first argument.'
ldexp: _ldexp
'x * 2**y. It overflows only if the result does, and a whole y rounds once.'
ldexp_: _ldexp_
'`ldexp`, written over its first argument.'
le: _le
'x <= y.'
le_: _le_
'`le`, written over its first argument.'
leaky_relu: _leaky_relu
'x where it is positive, else negative_slope * x. The slope may be a learned tensor.'
leaky_relu_: _leaky_relu_
'`leaky_relu`, written over its first argument.'
lerp: _lerp
'x + weight*(end - x). It starts from the nearer end, so weights 0 and 1 are exact.'
lerp_: _lerp_
'`lerp`, written over its first argument.'
less: _lt
'x < y.'
less_: _lt_
'`lt`, written over its first argument.'
less_equal: _le
'x <= y.'
less_equal_: _le_
'`le`, written over its first argument.'
lgamma: _lgamma
'log(abs(gamma(x))). Beside its roots below -2, the error in float64 is absolute.'
lgamma_: _lgamma_
'`lgamma`, written over its first argument.'
linear_cross_entropy: _linear_cross_entropy
'`cross_entropy` of `linear(input, linear_weight, linear_bias)`, without all the logits.'
log: _log
'The natural logarithm.'
log10: _log10
'The logarithm to base 10.'
log10_: _log10_
'`log10`, written over its first argument.'
log1p: _log1p
'log(1 + x), accurate near 0.'
log1p_: _log1p_
'`log1p`, written over its first argument.'
log2: _log2
'The logarithm to base 2.'
log2_: _log2_
'`log2`, written over its first argument.'
log_: _log_
'`log`, written over its first argument.'
log_ndtr: _log_ndtr
'log(ndtr(x)), accurate in both tails.'
log_softmax: _log_softmax
'The logarithm of `softmax`, with all its digits at the largest value too.'
logaddexp: _logaddexp
'log(e^x + e^y), with no overflow.'
logaddexp2: _logaddexp2
'log2(2^x + 2^y), with no overflow.'
logical_and: _logical_and
'Whether neither x nor y is zero.'
logical_and_: _logical_and_
'`logical_and`, written over its first argument.'
logical_not: _logical_not
'Whether x is zero.'
logical_not_: _logical_not_
'`logical_not`, written over its first argument.'
logical_or: _logical_or
'Whether x or y is not zero.'
logical_or_: _logical_or_
'`logical_or`, written over its first argument.'
logical_xor: _logical_xor
'Whether just one of x and y is zero.'
logical_xor_: _logical_xor_
'`logical_xor`, written over its first argument.'
logit: _logit
'log(x / (1 - x)). With `eps`, x is first clamped to [eps, 1 - eps].'
logit_: _logit_
'`logit`, written over its first argument.'
logsigmoid: _logsigmoid
'log(sigmoid(x)), with no overflow.'
logsumexp: _logsumexp
'log(sum(e^x)) over `dim`. A row of -inf gives -inf, and passes no gradient on.'
lt: _lt
'x < y.'
lt_: _lt_
'`lt`, written over its first argument.'
masked_fill: _masked_fill
'`value` where the mask is true, else x. The result has the dtype of x.'
masked_fill_: _masked_fill_
'`masked_fill`, written over its first argument.'
maximum: _maximum
'The larger of x and y, or NaN if either is. 0.0 is above -0.0.'
maximum_: _maximum_
'`maximum`, written over its first argument.'
mean: _mean
'The mean over `dim`, or over everything, in `dtype`. Integers give the default float.'
minimum: _minimum
'The smaller of x and y, or NaN if either is. -0.0 is below 0.0.'
minimum_: _minimum_
'`minimum`, written over its first argument.'
mish: _mish
'x * tanh(softplus(x)).'
mish_: _mish_
'`mish`, written over its first argument.'
mul: _mul
'x * y. A real factor scales each part of a complex one, so inf stays inf.'
mul_: _mul_
'`mul`, written over its first argument.'
multigammaln: _mvlgamma
'The logarithm of the multivariate gamma function of dimension p, for x > (p - 1) / 2.'
multigammaln_: _mvlgamma_
'`mvlgamma`, written over its first argument.'
multiply: _mul
'x * y. A real factor scales each part of a complex one, so inf stays inf.'
multiply_: _mul_
'`mul`, written over its first argument.'
mvlgamma: _mvlgamma
'The logarithm of the multivariate gamma function of dimension p, for x > (p - 1) / 2.'
mvlgamma_: _mvlgamma_
'`mvlgamma`, written over its first argument.'
nan_to_num: _nan_to_num
'x with NaN and the infinities replaced. By default those become the largest floats.'
nan_to_num_: _nan_to_num_
'`nan_to_num`, written over its first argument.'
ndtr: _ndtr
'The standard normal distribution function, accurate in the tail.'
ndtri: _ndtri
'The quantile of the standard normal distribution: the inverse of `ndtr`.'
ne: _ne
'x != y.'
ne_: _ne_
'`ne`, written over its first argument.'
neg: _neg
'-x. It flips the sign of zeros and NaNs too.'
neg_: _neg_
'`neg`, written over its first argument.'
negative: _neg
'-x. It flips the sign of zeros and NaNs too.'
negative_: _neg_
'`neg`, written over its first argument.'
nextafter: _nextafter
'The float next to x in the direction of y.'
nextafter_: _nextafter_
'`nextafter`, written over its first argument.'
normalize: _normalize
'x / max(its p-norm along `dim`, eps).'
not_equal: _ne
'x != y.'
not_equal_: _ne_
'`ne`, written over its first argument.'
permute_copy: _permute_copy
'A contiguous copy with the dimensions reordered.'
polar: _polar
'The complex number with this magnitude and this angle.'
positive: _positive
'+x, as a new tensor.'
pow: _pow
'x ** exponent. A negative power of an integer is 0, unless it is 1 or -1.'
pow_: _pow_
'`pow`, written over its first argument.'
psi: _digamma
'The derivative of `lgamma`. Beside its negative roots, the error in float64 is absolute.'
psi_: _digamma_
'`digamma`, written over its first argument.'
rad2deg: _rad2deg
'An angle in radians, in degrees.'
rad2deg_: _rad2deg_
'`rad2deg`, written over its first argument.'
real: _real
'The real part, as a new tensor.'
reciprocal: _reciprocal
'1 / x.'
reciprocal_: _reciprocal_
'`reciprocal`, written over its first argument.'
relu: _relu
'max(x, 0).'
relu6: _relu6
'x clamped to [0, 6].'
relu6_: _relu6_
'`relu6`, written over its first argument.'
relu_: _relu_
'`relu`, written over its first argument.'
remainder: _remainder
'x % y: the remainder with the sign of y. An integer y of 0 is an error on the CPU.'
remainder_: _remainder_
'`remainder`, written over its first argument.'
rms_norm: _rms_norm
"x / sqrt(mean(x^2) + eps) * weight, over the last dimensions, in x's dtype."
rope: _rope
"x*cos + turned(x)*sin, in x's dtype, where `turned` maps each pair (a, b) to (-b, a)."
round: _round
'x rounded to `decimals` places, with ties to even.'
round_: _round_
'`round`, written over its first argument.'
rsqrt: _rsqrt
'1 / sqrt(x).'
rsqrt_: _rsqrt_
'`rsqrt`, written over its first argument.'
rsub: _rsub
'y - x, or y - alpha*x.'
scale: _scale
'x*scale + bias, or (x + bias)*scale, cast to the dtype of x.'
scale_: _scale_
'`scale`, written over its first argument.'
scaled_dot_product_attention: _scaled_dot_product_attention
'softmax(query @ key.mT * scale + attn_mask) @ value, with no scores in memory.'
scan: _scan
'h[t] = a[t]*h[t-1] + b[t] along `dim`, from h[0] = b[0]. With `reverse`, from the end.'
selective_scan: _selective_scan
"Mamba's recurrence, with no states in memory. The result has u's dtype."
selu: _selu
"elu, with the constants that keep a layer's mean at 0 and its variance at 1."
selu_: _selu_
'`selu`, written over its first argument.'
sgn: _sgn
'x / abs(x), and 0 at 0. For real x it is `sign`.'
sgn_: _sgn_
'`sgn`, written over its first argument.'
sigmoid: _sigmoid
'1 / (1 + e^-x).'
sigmoid_: _sigmoid_
'`sigmoid`, written over its first argument.'
sign: _sign
'1, -1 or 0. Both zeros and NaN give 0.'
sign_: _sign_
'`sign`, written over its first argument.'
signbit: _signbit
'Whether x is negative. -0.0 is, and so is a NaN with its sign bit set.'
silu: _silu
'x * sigmoid(x).'
silu_: _silu_
'`silu`, written over its first argument.'
sin: _sin
'The sine of x radians, accurate however large x is.'
sin_: _sin_
'`sin`, written over its first argument.'
sinc: _sinc
'sin(pi x) / (pi x), and 1 at 0.'
sinc_: _sinc_
'`sinc`, written over its first argument.'
sinh: _sinh
'The hyperbolic sine.'
sinh_: _sinh_
'`sinh`, written over its first argument.'
snake: _snake
'x + sin(alpha*x)^2 / alpha, a periodic activation. At alpha = 0 it is its limit, x.'
softcap: _softcap
'cap * tanh(x / cap): close to x near 0, and never beyond ±cap.'
softmax: _softmax
'e^x over its sum along `dim`. With `dtype`, the input is cast first.'
softplus: _softplus
'log(1 + e^(beta*x)) / beta, or x itself where beta*x is above `threshold`.'
softshrink: _softshrink
'x moved toward 0 by `lambd`, and 0 where |x| is at most that.'
softsign: _softsign
'x / (1 + |x|).'
sqrt: _sqrt
'The square root, correctly rounded for real x.'
sqrt_: _sqrt_
'`sqrt`, written over its first argument.'
square: _square
'x * x. Bools give int64.'
square_: _square_
'`square`, written over its first argument.'
squared_relu: _squared_relu
'relu(x)^2.'
std: _std
'The square root of `var`.'
stochastic_round: _stochastic_round
'One of the two neighbours of x in bfloat16, float16 or a float8, so that x is the mean.'
sub: _sub
'x - y, or x - alpha*y.'
sub_: _sub_
'`sub`, written over its first argument.'
subtract: _sub
'x - y, or x - alpha*y.'
subtract_: _sub_
'`sub`, written over its first argument.'
sum: _sum
'The sum over `dim`, or over everything, in `dtype`. Integers and bools give int64.'
swiglu: _swiglu
'silu(gate) * up.'
tan: _tan
'The tangent of x radians, accurate however large x is.'
tan_: _tan_
'`tan`, written over its first argument.'
tanh: _tanh
'The hyperbolic tangent.'
tanh_: _tanh_
'`tanh`, written over its first argument.'
tanhshrink: _tanhshrink
'x - tanh(x), accurate near 0.'
threshold: _threshold
'`value` where x is at or below `threshold`, else x.'
threshold_: _threshold_
'`threshold`, written over its first argument.'
to_float8: _to_float8
'x / scale as a float8 dtype, saturating at its largest finite value.'
true_divide: _true_divide
'x / y. Integers give a float.'
true_divide_: _true_divide_
'`true_divide`, written over its first argument.'
trunc: _trunc
'x without its fraction.'
trunc_: _trunc_
'`trunc`, written over its first argument.'
var: _var
'The variance over `dim`: the sum of squares over the count less `correction`, or less 1.'
where: _where
'`input` where the condition holds, else `other`.'
xlog1py: _xlog1py
'x * log1p(y), and 0 where x is 0 and y is not NaN.'
xlogy: _xlogy
'x * log(y), and 0 where x is 0 and y is not NaN.'
xlogy_: _xlogy_
'`xlogy`, written over its first argument.'
