"""The project's tests: support/, then one folder a subject. docs/testing.md is their manual."""
