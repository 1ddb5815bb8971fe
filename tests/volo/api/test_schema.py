import schemathesis
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from occupations.models import BusinessFunction, Degree
from tests import factories as make
from tests.volo.api.test_proposals import PROPOSAL
from volo.api.proposals.examples import ASSESSMENT

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# Random slugs would only ever find the 404, so each detail is also asked for by a real one.
SLUGS = {
    "records": ["scribes", "robots", "a-trust-stops"],
    "occupations": ["nurse"],
    "stages": ["pilot"],
    "notes": ["why"],
    "functions": ["care"],
    "degrees": ["nursing"],
}


def test_the_schema_is_valid_and_complete(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")


def test_generated_requests_meet_no_server_error_or_schema_mismatch(live_server, varied, token):
    BusinessFunction.objects.create(title="Care", slug="care").occupations.add(make.occupation())
    Degree.objects.create(code="51.3801", title="Nursing", slug="nursing")
    make.occupation("Hygienists").entries.create(code=ASSESSMENT["onet_code"], title="Dental Hygienists")
    make.note("Why?", cites=[make.published()])
    schema = schemathesis.openapi.from_url(f"{live_server}/api/v1/schema/")
    headers = {"Authorization": f"Bearer {token.secret}"}
    operations = [result.ok() for result in schema.get_all_operations()]
    answered = set()

    def send(case):
        if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
            answered.add(case.operation.label)

    for operation in operations:
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        settings(max_examples=20)(given(cases)(send))()
        for slug in SLUGS.get(operation.path.split("/")[3], [""]):
            if operation.method == "get":
                send(operation.Case(path_parameters={"slug": slug, "number": 1, "id": "1"}))
    send(schema["/api/v1/resolve/"]["GET"].Case(query={"title": "nurse"}))
    send(schema["/api/v1/proposals/sources/"]["GET"].Case(query={"q": "report"}))
    copy = make.copy(make.published().citations.get().source, pages=["Some text."])
    send(schema["/api/v1/proposals/sources/{id}/text/"]["GET"].Case(path_parameters={"id": str(copy.source_id)}))
    send(schema["/api/v1/leads/"]["POST"].Case(body={"url": copy.source.url}))
    send(schema["/api/v1/leads/"]["GET"].Case())
    send(schema["/api/v1/leads/{id}/text/"]["GET"].Case(path_parameters={"id": str(copy.source.leads.get().pk)}))
    for path, body in ("/api/v1/proposals/", PROPOSAL), ("/api/v1/proposals/assessments/", ASSESSMENT):
        sent = schema[path]["POST"].Case(body=body).call(headers=headers)
        assert sent.status_code in (200, 201), sent.text
        own = {"id": str(sent.json()["id"])}
        send(schema[path]["POST"].Case(body=body))
        send(schema[path + "{id}/"]["PUT"].Case(path_parameters=own, body=body))
        for method in ("GET", "DELETE"):
            send(schema[path + "{id}/"][method].Case(path_parameters=own))

    assert answered == {operation.label for operation in operations}
