from evidence.models.alert import AlertKind, ArchiveCopy, SourceAlert
from evidence.models.alias import SourceAlias
from evidence.models.answer import Answer, AnswerFlag
from evidence.models.assessment_draft import AssessmentDraft, DraftRevision, DraftStatus, StarterOffer
from evidence.models.awaited_link import AwaitedLink
from evidence.models.content import PROSE_SECTIONS, EditionKind, Effect, Opened, Relation, Scope, Tier
from evidence.models.contributor import Contributor, ContributorKind
from evidence.models.copy import Copy, CopyAttempt, CopyChunk, CopyKind, CopyOrigin, CopyPage
from evidence.models.correction import Correction, CorrectionState
from evidence.models.demand import OccupationRequest
from evidence.models.edition import (
    Edition,
    EditionBearing,
    EditionCitation,
    EditionFinding,
    EditionMeasure,
    EditionState,
)
from evidence.models.judgement import (
    Basis,
    Direction,
    EmptySearch,
    Ground,
    Judgement,
    ReviewFlag,
    Stance,
    TaskToJudge,
    stance,
)
from evidence.models.lead import Lead, LeadKey, LeadOrigin, LeadStatus, OriginKind
from evidence.models.logs import Act, Change, SavedDraft
from evidence.models.lookup import Confirmation, Lookup, LookupStatus, MeasureLink
from evidence.models.move import Move
from evidence.models.note import Note, NoteConfirmation, NoteFlag, NoteSection, NoteVersion, NoteVersionSection
from evidence.models.profile import Profile
from evidence.models.proposal import Proposal, Token, TokenUse
from evidence.models.queue_place import QueuePlace
from evidence.models.record import Bearing, Citation, Finding, Measure, Record, RecordSlug
from evidence.models.report import Report
from evidence.models.resting import Cause
from evidence.models.sign_off import SignOff
from evidence.models.source import Source
from evidence.models.source_change import SourceChange
from evidence.models.vocabulary import Stage, Technology
from evidence.models.watch import Watch, WatchKind
