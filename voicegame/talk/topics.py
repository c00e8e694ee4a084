"""What the recogniser's prompts have in common."""

# They show Whisper that one word makes a sentence here. Words that sound like an example are misheard as it.
EXAMPLES = ("Zeppelin", "Kumquat")
