"""From a program over axes to loop nests.

`prepare` turns the program into stores of machine nodes, `statements` finds what must be held
between loops, `grouping` puts statements into kernels, and `cpu` and `triton` write those out.
"""
