"""Real compiled kernels through Triton's real launcher, down to a mock of the CUDA driver."""

import shutil
import sysconfig
from pathlib import Path

import mock_cuda
import processes
import pytest
import torch
import triton_helpers  # noqa: F401  (skips where there is no Triton)

pytestmark = pytest.mark.skipif(
    not (shutil.which("cc") and Path(sysconfig.get_path("include"), "Python.h").exists())
    or torch.version.cuda is not None
    or torch.version.hip is not None,
    reason="the mock driver needs a C compiler, Python's headers and torch's CPU build",
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    environment = mock_cuda.build(tmp_path_factory.mktemp("cuda"))

    def run(*checks, timeout=300):
        code = f"""
        import sys
        sys.path.insert(0, {str(Path(mock_cuda.__file__).parent)!r})
        import mock_cuda_checks
        mock_cuda_checks.main({checks!r})
        """
        process = processes.start(code, **environment)
        try:
            out, err = process.communicate(timeout=timeout)
        finally:
            process.kill()
        assert process.returncode == 0, out + err
        assert int(out.split()[-2]) > 0

    return run


def test_a_launch_takes_the_right_device_stream_and_kernel(run):
    run(
        "device_and_stream",
        "one_kernel_for_all_sizes_and_numbers",
        "alignment_is_looked_at_on_each_call",
        "a_cpu_scalar_is_an_argument_of_the_one_launch",
        "lists_of_new_sizes",
    )


def test_the_native_launcher_launches_as_triton_does(run):
    run("the_native_launcher_launches_as_triton_does")


def test_compiled_loops_give_the_right_values(run):
    run("loops:bfloat16", "shared_sums_and_overlaps", "sums_in_pairs")


def test_compiled_ops_give_the_interpreters_bits(run):
    run(
        "ops:main:neg:abs:copysign:round:trunc:maximum:swiglu:log:gcd:fmod",
        "ops:float64:exp:remainder",
        "ops:float16:gelu:copysign",
        "ops:bfloat16:sigmoid:tanh",
        "ops:int8:floor_divide:bitwise_right_shift",
        "ops:int64:bitwise_left_shift:bitwise_right_shift",
        "ops:complex128:mul",
    )


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["main", "float64", "bfloat16", "int64"])
def test_the_whole_compiled_catalogue(run, dtype):
    run(f"ops:{dtype}", timeout=3600)


def test_a_driver_that_cannot_start_is_named():
    out, _ = processes.run("""
        from opforge.backends.errors import UnavailableError
        from opforge.backends.triton import device
        try:
            device.driver()
        except UnavailableError as error:
            print(error)
        """)
    assert "Triton cannot reach the GPU" in out
