"""Searches for sets of nodes that meet often. They propose; `evidence` judges."""
