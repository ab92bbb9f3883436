"""The live labs. All of them are built on `live.Live`."""
