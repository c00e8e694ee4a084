"""Whisper on ONNX Runtime: an encoder for clips of any length, and a decoder that a search can steer."""
