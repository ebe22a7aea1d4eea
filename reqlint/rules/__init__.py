"""The rules, a module each, and the verifier that they consult."""
