"""The address in the QR code is the one that a phone can reach, whatever other adapters the computer has."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from war_shell.listening import reachable_at

WIFI = ("Wi-Fi", "192.168.1.20", "255.255.255.0", "3C-22-FB-11-22-33")
OTHERS = {
    "VirtualBox": ("Ethernet 2", "192.168.56.1", "255.255.255.0", "0A-00-27-00-00-0C"),
    "WSL": ("vEthernet (WSL)", "172.22.160.1", "255.255.240.0", "00-15-5D-01-02-03"),
    "VMware": ("VMware Network Adapter VMnet8", "192.168.80.1", "255.255.255.0", "00-50-56-C0-00-08"),
    "Docker": ("docker0", "172.17.0.1", "255.255.0.0", "02:42:5e:01:02:03"),
    "Tailscale": ("Tailscale", "100.101.102.103", "255.255.255.255", ""),
    "WireGuard": ("office", "10.6.0.7", "255.255.255.0", ""),
    "OpenVPN": ("OpenVPN TAP-Windows6", "10.8.0.6", "255.255.255.0", "00-FF-11-22-33-44"),
    "a Mac's VPN": ("utun4", "10.9.0.12", None, ""),
}


def addresses_with(monkeypatch, *adapters):
    listed = {}
    for name, address, netmask, hardware in adapters:
        listed[name] = [SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask)]
        if hardware:
            listed[name].append(SimpleNamespace(family=psutil.AF_LINK, address=hardware))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    return reachable_at("0.0.0.0")


@pytest.mark.parametrize("other", OTHERS.values(), ids=OTHERS)
def test_the_wifi_comes_first_and_the_other_is_still_offered(monkeypatch, other):
    assert addresses_with(monkeypatch, other, WIFI) == [WIFI[1], other[1]]


def test_a_real_network_that_is_shared_with_hyper_v_comes_before_wsl(monkeypatch):
    shared = ("vEthernet (External)", *WIFI[1:])
    assert addresses_with(monkeypatch, OTHERS["WSL"], shared)[0] == WIFI[1]


def test_inside_a_virtual_machine_its_own_adapter_comes_before_docker(monkeypatch):
    own = ("eth0", "192.168.1.50", "255.255.255.0", "00:50:56:aa:bb:cc")
    assert addresses_with(monkeypatch, OTHERS["Docker"], own)[0] == own[1]
