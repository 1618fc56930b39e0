"""The one place that connects the layers, run once by `import opforge`."""

from .facade import shortcuts
from .facade.programs import recorder
from .facade.tensor import Tensor
from .integration import checkout, routes
from .runtime import dispatch, namespace
from .spec.hooks import Hooks
from .training.lists.foreach import foreach


def install() -> None:
    Hooks.execute = dispatch.execute
    Hooks.execute_compiled = routes.call_compiled
    Hooks.execute_function = dispatch.execute_function
    Hooks.foreach = foreach
    Hooks.shortcuts = {Tensor: shortcuts.call}
    Hooks.dispatch = dispatch.dispatch
    Hooks.detour = routes.detour
    Hooks.without = routes.without
    Hooks.is_distributed = routes.is_distributed
    Hooks.cross_entropy = routes.cross_entropy
    Hooks.beside = routes.beside
    Hooks.seed = routes.seed
    Hooks.drawn_later = recorder.drawn_later
    shortcuts.add_methods()
    namespace.install()
    checkout.announce_backend()
