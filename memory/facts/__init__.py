"""Turns code, manifests, sentences and the timeline into dated facts."""
