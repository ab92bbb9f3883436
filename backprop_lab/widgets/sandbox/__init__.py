"""The playground: an experiment, its presets, its controls, its picture, and the lab itself."""
