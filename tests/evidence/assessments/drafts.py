from copy import deepcopy

from evidence import acts
from occupations.catalogue.entry_pages import place
from occupations.models import Entry, Statement
from tests import factories as make

HYGIENIST = {
    "slug": "dental-hygienist",
    "title": "Dental hygienist",
    "summary": "Keeps teeth healthy.",
    "onet_code": "29-1292.00",
    "onet_fit": "exact",
    "job_titles": ["Hygienist"],
    "answer": "Little is changing. That is our inference.",
    "check": "Ask who reads the X-rays.",
    "tasks": [
        {
            "slug": "clean-teeth",
            "title": "Cleaning teeth",
            "description": "Scaling and polishing.",
            "judgement": {
                "direction": "human-led",
                "reason": "It is done by hand.",
                "limits": "Nobody has tested a machine.",
                "would_change": "A machine in clinics.",
                "cites": [],
            },
        },
        {
            "slug": "keep-charts",
            "title": "Keeping charts",
            "description": "Writing up each visit.",
            "judgement": {"direction": "automating", "reason": "It is dictation.", "would_change": "Errors."},
        },
    ],
}


def hygienist(**changes):
    return deepcopy(HYGIENIST) | changes


def judging(task="keep-charts", **judgement):
    """A draft that changes one judgement of the hygienist's."""
    return {"slug": "dental-hygienist", "tasks": [{"slug": task, "judgement": judgement}]}


def proposed(content=None, by=None):
    return acts.propose_assessment(content=content or hygienist(), by=by or make.author())[0]


def publish(draft, by=None):
    acts.publish_assessment(draft=draft, by=by or make.person())
    return draft.occupation


def assessed(content=None):
    return publish(proposed(content))


def entry(code="29-1292.00", title="Dental Hygienists", statements=("Clean teeth.", "Chart decay.", "Order stock.")):
    """The page of a catalogue entry, whose statements take the next free ids."""
    new = Entry(code=code, title=title, description="As the catalogue has it.")
    place([new])
    new.save()
    for text in statements:
        new.statements.create(pk=Statement.objects.count() + 1, text=text, kind="core")
    return new.occupation
