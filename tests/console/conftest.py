import pytest


@pytest.fixture
def closed(host):
    """Day 1 has closed. Oxbow hangs, Tamsin is hunted, and Wren finds a wolf."""
    host.at("02 12:00").vote("Oxbow", "Wren", "Marrow", "Kestrel")
    host.order("Wren", "Scan Marrow")
    host.order("Marrow", "Hunt Tamsin")
    host.at("02 20:01").poll()
    return host
