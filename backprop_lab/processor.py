"""What we need to know about this computer's processor."""

from numpy.lib.introspect import opt_func_info

# Where NumPy's tanh uses AVX2 (also called X86_V3), as on most laptops, its exp is the quicker.
_tanh = opt_func_info("^tanh$").get("tanh", {}).get("dd", {}).get("current", "")
TANH_IS_SLOW = "AVX2" in _tanh or _tanh == "X86_V3"
