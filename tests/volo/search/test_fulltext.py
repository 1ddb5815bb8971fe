from django.db.models import Count
from evidence.models import Edition
from tests import factories
from volo.search.fulltext import matching
def test_it(db):
    a=factories.published("Nurses use C++ 16.9%"); factories.published("Other", means="nurse")
    m=matching(Edition.objects.live(),"nursing")
    assert list(m)[0]==a and m.count()==2
    assert list(matching(Edition.objects.live(),'"use c++" 16.9'))==[a]
    assert Edition.objects.filter(pk__in=m.values("pk")).count()==2
    assert m.order_by().values("stage").annotate(n=Count("pk")).get()["n"]==2
    assert len(m.distinct())==2
