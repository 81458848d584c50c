"""Options, output and steps that several commands have in common."""
