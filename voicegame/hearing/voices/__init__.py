"""Who spoke: the voiceprint of an utterance, and the book of the table's voices."""
