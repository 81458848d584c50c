"""A track as the site stores it."""

from simulation.circuit.blueprint import Blueprint
from simulation.circuit.importers.sections import TrackFile
from simulation.files.venues import stored_venue
from simulation.validation import validated


def read_stored(data: bytes) -> TrackFile:
    stored = stored_venue(data, "The track")
    return TrackFile(validated(Blueprint, stored.document, "The track"), name=stored.name)
