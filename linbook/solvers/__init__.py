"""The numerical care behind the fits.

These modules take arrays that have already been checked, and each opens with its method.
"""
