"""The examples in the API reference. A test sends each to the starter register."""

RECORD = {
    "headline": "A firm drafted 41% of its letters by software",
    "stage": "pilot",
    "technology": "cognitive-automation",
    "event_date": "2025-01",
    "event_end": "2025-06",
    "countries": ["IE"],
    "occupations": ["translator"],
    "applies": "What was measured, on whom, its limits, and who gains from the claim.",
    "means": "What somebody in this job should take from it.",
    "not_shown": "The conclusion that a hurried reader would wrongly draw.",
    "check": "One thing that a reader can test against their own work.",
    "bearings": [{"task": "translator/translate-general-text", "effect": "augmentation"}],
    "citations": [
        {
            "source": {"title": "The report", "url": "https://example.org/report"},
            "tier": "primary",
            "read": "Pages 1 to 4",
            "opened": "part",
            "measures": [{"value": "41%", "of": "letters drafted by software", "where": "page 3"}],
        }
    ],
}
ASSESSMENT = {
    "slug": "dental-hygienist",
    "title": "Dental hygienist",
    "summary": "Cleans teeth, and checks patients for signs of disease.",
    "onet_code": "29-1292.00",
    "job_titles": ["Hygienist"],
    "answer": "Two plain sentences on what is happening to the job. Say what is inference.",
    "check": "One thing that a reader can check in their own work.",
    "tasks": [
        {
            "slug": "clean-teeth",
            "title": "Cleaning teeth",
            "description": "Removing plaque and stains by hand and with powered tools.",
            "judgement": {
                "direction": "human-led",
                "reason": "Why, in words that somebody who does this task can follow.",
                "limits": "What this does not establish.",
                "would_change": "The evidence that would make you judge otherwise.",
                "cites": [],
            },
        }
    ],
}
