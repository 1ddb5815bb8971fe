"""Find my job: from what somebody calls their work to the occupations that it may mean.

Start at `resolving`. It asks `matcher`, which looks titles up in a `lexicon`, made of the layers of an `index`.
"""
