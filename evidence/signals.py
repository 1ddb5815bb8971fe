from django.dispatch import Signal

# The search of job titles sits above this app, and answers both of these.
# Any of these `leads`, a queryset, may lack its suggested occupations.
occupations_wanted = Signal()
# Which occupations does this `title` and `text` name? The answer is their ids, the likeliest first.
occupations_sought = Signal()
