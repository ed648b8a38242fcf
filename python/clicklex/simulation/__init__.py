"""Seeded, simulated click logs: the sample in seeds/, and logs of any size."""

from clicklex.simulation.sample import write_sample

__all__ = ["write_sample"]
