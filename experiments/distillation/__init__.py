"""Self-training: a slow, accurate teacher labels raw text for a fast student."""
