"""The compiled filter decides as its rules say, on both processors."""

import errno
import os
import socket
import struct
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.sandbox.policy import RULES
from simulation.sandbox.seccomp import ALLOW, ASK, KILL, compile_filter, refuse
from simulation.sandbox.syscalls import AUDIT_ARCH, NUMBERS
from simulation.sandbox.tree.policy import RULES as TREE_RULES

PROFILES = {"single": RULES, "tree": TREE_RULES}
each_profile = pytest.mark.parametrize("profile", PROFILES)


@cache
def program(profile, arch):
    return list(struct.iter_unpack("HBBI", compile_filter(PROFILES[profile], arch)))


def decision(arch, number, arguments=(0,) * 6, audit_arch=None, profile="single"):
    data = struct.pack("IIQ6Q", number, audit_arch or AUDIT_ARCH[arch], 0, *arguments)
    at = value = 0
    while True:
        code, if_true, if_false, operand = program(profile, arch)[at]
        at += 1
        match code:
            case 0x20:
                (value,) = struct.unpack_from("I", data, operand)
            case 0x54:
                value &= operand
            case 0x15:
                at += if_true if value == operand else if_false
            case 0x35:
                at += if_true if value >= operand else if_false
            case _:
                return operand


def named(profile):
    return {name for rule in PROFILES[profile] for name in rule.calls.split()}


@each_profile
def test_every_call_in_a_rule_has_a_number(profile):
    assert named(profile) <= NUMBERS["x86_64"].keys()


@each_profile
@pytest.mark.parametrize("arch", NUMBERS)
def test_all_that_is_not_listed_is_refused(arch, profile):
    listed = {NUMBERS[arch].get(name) for name in named(profile)}
    others = {*range(600), 0x40000000, 0x40000001, 0xFFFFFFFF} - listed
    assert {decision(arch, number, profile=profile) for number in others} == {
        refuse(errno.EPERM),
        refuse(errno.ENOSYS),
    }
    assert decision(arch, NUMBERS[arch]["read"], audit_arch=0x40000003, profile=profile) == KILL


def test_the_aarch64_filter_has_its_own_numbers():
    assert decision("aarch64", 63) == ALLOW  # read
    assert decision("aarch64", 56) == ASK  # openat
    assert decision("aarch64", 56, (0, 0, os.O_TRUNC, 0, 0, 0)) == refuse(errno.EACCES)
    assert decision("aarch64", 198) == refuse(errno.ENETDOWN)  # socket
    assert decision("aarch64", 220) == refuse(errno.EAGAIN)  # clone


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("ioctl", (3, 0x8940, 0)),  # bridges
        ("ioctl", (3, 0x8982, 0)),  # VLANs
        ("socket", (socket.AF_INET, socket.SOCK_SEQPACKET, 0)),
        ("socket", (socket.AF_INET6, socket.SOCK_STREAM, socket.IPPROTO_UDP)),
        ("setsockopt", (3, socket.IPPROTO_TCP, 31)),  # upper-layer protocols
    ],
)
def test_a_tree_cannot_call_on_the_kernel_s_optional_modules(call, arguments):
    """Not tried for real, since a mistake would load them on this machine."""
    assert decision("x86_64", NUMBERS["x86_64"][call], arguments * 2, profile="tree") != ALLOW


WORDS = sorted({value for rule in RULES for test in rule.conditions for value in test.values})
ARGUMENT = st.builds(lambda low, high: low | high << 32, st.sampled_from(WORDS), st.integers(0, 1))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(arch=st.sampled_from(list(NUMBERS)), arguments=st.tuples(*[ARGUMENT] * 6))
def test_the_first_rule_that_holds_decides(arch, arguments):
    def holds(test):
        return arguments[test.index] >> 32 * test.upper_half & test.mask in test.values

    for name in {name for rule in RULES for name in rule.calls.split()} & NUMBERS[arch].keys():
        fitting = (r for r in RULES if name in r.calls.split() and all(map(holds, r.conditions)))
        expected = next((rule.action for rule in fitting), refuse(errno.EPERM))
        assert decision(arch, NUMBERS[arch][name], arguments) == expected, name
