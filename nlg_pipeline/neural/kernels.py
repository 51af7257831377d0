"""Quicker arithmetic for a model on a CPU. Importing this loads torch."""

import platform
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


class FastKernels(TorchFunctionMode):
    """On x86, multiplies by the weights in oneDNN, which can be twice as fast as torch's default.

    A mode lasts for one pass in one thread, so the model that others share is left as it is.
    """

    def __init__(self, device: str) -> None:
        x86 = device == "cpu" and platform.machine().lower() in ("x86_64", "amd64")
        self.linear = getattr(torch.ops.mkldnn, "_linear_pointwise", None) if x86 else None

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if self.linear and not kwargs and len(args) == 3:
            if func is torch.nn.functional.linear:
                return self.linear(*args, "none", [], "")
            if func is torch.addmm and args[0].dim() == 1:  # GPT-2's layers
                return self.linear(args[1], args[2].t(), args[0], "none", [], "")
        return func(*args, **(kwargs or {}))
