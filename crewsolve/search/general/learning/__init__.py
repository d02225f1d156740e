"""A search that learns a clause from each dead end, and so never meets the same obstacle twice.

It is for the deals that are lost, or hard to win, for one deep reason that no bound sees. It is written out
here, and not taken from a library, because it must start in microseconds and also run in a browser.
"""
