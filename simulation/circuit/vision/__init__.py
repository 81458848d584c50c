"""The view through the windscreen, under the rule `vision`."""
