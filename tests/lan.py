"""Machines on a LAN of their own: network namespaces joined by a bridge, with no way out."""

import os
import subprocess


class Lan:
    def __init__(self):
        self.names = [f"war{os.getpid()}-{index}" for index in range(5)]

    def on(self, machine):
        return ["ip", "netns", "exec", self.names[machine]]

    def ip(self, machine, command):
        subprocess.run(["ip", "-n", self.names[machine], *command.split()], check=True)

    def build(self):
        """Machine 0 is the switch, and machine N is at 10.77.0.N."""
        self.ip(0, "link add lan type bridge mcast_snooping 0")
        self.ip(0, "link set lan up")
        for machine in range(1, len(self.names)):
            self.ip(0, f"link add port{machine} up master lan type veth peer name eth0 netns {self.names[machine]}")
            for command in (f"addr add 10.77.0.{machine}/24 dev eth0", "link set eth0 up", "link set lo up"):
                self.ip(machine, command)

    def move(self, machine, host):
        """Give it the address 10.77.0.HOST in place of its own."""
        self.ip(machine, "-4 addr flush dev eth0")
        self.ip(machine, f"addr add 10.77.0.{host}/24 dev eth0")
