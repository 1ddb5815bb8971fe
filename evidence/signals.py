from django.dispatch import Signal

# Any of these `leads`, a queryset, may lack its suggested occupations. The search of job titles, which can find them,
# sits above this app.
occupations_wanted = Signal()
