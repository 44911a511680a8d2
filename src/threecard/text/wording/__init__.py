"""Conditions and settled rounds, put into English."""
