"""The commands of `python -m clframe`."""
