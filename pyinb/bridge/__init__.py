"""Carries data to Java in whole buffers, and decisions back."""

from pyinb.bridge.dataset import Dataset
from pyinb.bridge.model import Decisions, Model
from pyinb.bridge.schema import Schema

__all__ = ["Dataset", "Decisions", "Model", "Schema"]
