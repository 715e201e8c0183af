"""Runs the tests on other systems and CPUs, from one x86-64 Linux machine."""
