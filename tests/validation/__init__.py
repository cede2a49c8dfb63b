"""Runs the product on real data, through its ordinary commands, and holds each figure to its target."""
