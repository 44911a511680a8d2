"""This package models a game and what it pays. Nothing in it reads or writes text."""
