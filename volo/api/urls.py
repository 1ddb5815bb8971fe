from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from common.slugs import SLUG_PATTERN
from volo.api import notes, occupation_sets, overview, views
from volo.api.proposals import leads, source_texts
from volo.api.proposals import views as proposal_views
from volo.web.routes import takes

_SLUG = rf"(?P<slug>{SLUG_PATTERN})"
_ID = r"(?P<id>[0-9]{1,18})"

urlpatterns = [
    path("", views.index, name="api"),
    path("records/", views.Records.as_view(), name="api-records"),
    re_path(rf"^records/{_SLUG}/$", views.OneRecord.as_view(), name="api-record"),
    re_path(rf"^records/{_SLUG}/editions/(?P<number>[0-9]{{1,9}})/$", views.OneEdition.as_view(), name="api-edition"),
    path("occupations/", views.Occupations.as_view(), name="api-occupations"),
    re_path(rf"^occupations/{_SLUG}/$", views.OneOccupation.as_view(), name="api-occupation"),
    re_path(rf"^occupations/{_SLUG}/background/$", views.Background.as_view(), name="api-background"),
    path("functions/", occupation_sets.Functions.as_view(), name="api-functions"),
    re_path(rf"^functions/{_SLUG}/$", occupation_sets.OneFunction.as_view(), name="api-function"),
    path("degrees/", occupation_sets.Degrees.as_view(), name="api-degrees"),
    re_path(rf"^degrees/{_SLUG}/$", occupation_sets.OneDegree.as_view(), name="api-degree"),
    path("notes/", notes.Notes.as_view(), name="api-notes"),
    re_path(rf"^notes/{_SLUG}/$", notes.OneNote.as_view(), name="api-note"),
    re_path(rf"^notes/{_SLUG}/versions/(?P<number>[0-9]{{1,9}})/$", notes.OneVersion.as_view(), name="api-version"),
    path("resolve/", views.Resolve.as_view(), name="api-resolve"),
    path("changes/", views.Changes.as_view(), name="api-changes"),
    path("stages/", views.Stages.as_view(), name="api-stages"),
    path("stages/<slug:slug>/", views.OneStage.as_view(), name="api-stage"),
    path("technologies/", views.Technologies.as_view(), name="api-technologies"),
    path("coverage/", views.Coverage.as_view(), name="api-coverage"),
    path("overview/", overview.Overview.as_view(), name="api-overview"),
    path("proposals/", proposal_views.Proposals.as_view(), name="api-proposals"),
    re_path(rf"^proposals/{_ID}/$", proposal_views.OneProposal.as_view(), name="api-proposal"),
    path("proposals/assessments/", proposal_views.Assessments.as_view(), name="api-assessments"),
    re_path(rf"^proposals/assessments/{_ID}/$", proposal_views.OneAssessment.as_view(), name="api-assessment"),
    path("proposals/queue/", proposal_views.Queue.as_view(), name="api-queue"),
    path("proposals/tasks/", proposal_views.Tasks.as_view(), name="api-tasks"),
    path("proposals/sources/", proposal_views.Sources.as_view(), name="api-sources"),
    re_path(rf"^proposals/sources/{_ID}/text/$", source_texts.SourceText.as_view(), name="api-source-text"),
    path("leads/", leads.Leads.as_view(), name="api-leads"),
    re_path(rf"^leads/{_ID}/text/$", leads.LeadText.as_view(), name="api-lead-text"),
    path("schema/", takes("lang")(SpectacularJSONAPIView.as_view()), name="api-schema"),
    path("docs/", TemplateView.as_view(template_name="data/api.html"), name="api-docs"),
    # Only with the closing slash, so that an address without one is still redirected.
    re_path(r"^[\s\S]*/$", views.nowhere),
]
