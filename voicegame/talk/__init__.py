"""What a phrase means. It knows no game and says nothing."""
