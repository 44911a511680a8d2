"""Questions answered from the exact engine and the simulator together."""
