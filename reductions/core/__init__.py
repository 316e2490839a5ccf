"""What problems and reductions are, and the graph that they form.

An **instance** of a **problem** is a YES if it has a **solution**. A **reduction** maps an instance
to its **image**, and solutions both ways. A **chain** is reductions in a row, and a **measure** is
one of the numbers that give an instance's size.
"""
