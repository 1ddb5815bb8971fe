"""The editorial acts. The admin, the commands and the API change the register only through these.

Each runs under the register's lock, is all or nothing, and refuses with a ValidationError that says what to do next.
Acts hold the rules; who may attempt one is a permission, checked by the caller.
"""

from evidence.acts.alerts import (
    accept_archive_copy,
    clear_alerts_but,
    dismiss_alert,
    note_answering_link,
    note_failed_link,
    offer_archive_copy,
    report_retraction,
    take_off_archive_copy,
)
from evidence.acts.answering import confirm_answer, write_answer
from evidence.acts.arrivals import Arrival, add_lead, add_leads
from evidence.acts.assessing import (
    amend_assessment,
    propose_assessment,
    publish_assessment,
    publish_unreviewed_assessment,
    revise_assessment,
    start_assessment,
)
from evidence.acts.batches import NewDraft, add_drafts, add_sources, check_fields
from evidence.acts.contributors import link_contributors, save_profile
from evidence.acts.copies import keep_copy, note_no_copy
from evidence.acts.copy_moves import delete_copy
from evidence.acts.correcting import accept_correction, offer_correction
from evidence.acts.deciding import decline, send_back, withdraw
from evidence.acts.drafting import (
    create_draft,
    missing_parts,
    note_edit,
    note_where_to_look,
    restore,
    restore_draft,
    save_draft,
)
from evidence.acts.judging import judge, note_empty_search, reaffirm
from evidence.acts.lead_copies import ask_for_copy, hand_over_copies, hold_copies, release_copies
from evidence.acts.leads import (
    decide_lead,
    decide_open_leads,
    link_leads,
    score_leads,
    suggest_occupations,
    undo_lead_decision,
)
from evidence.acts.moves import save_move
from evidence.acts.notes import confirm_note, publish_note, retract_note, save_note
from evidence.acts.notices import add_notice
from evidence.acts.passages import confirm_passage, withdraw_confirmation
from evidence.acts.proposing import propose, revise_proposal, withdraw_proposal
from evidence.acts.publishing import cosign, publish, publish_waiting, retract, submit
from evidence.acts.reports import close_report, receive_report
from evidence.acts.requests import request_occupation
from evidence.acts.signing_off import sign_off, withdraw_sign_off
from evidence.acts.source_changes import start_revision
from evidence.acts.source_merging import merge_sources
from evidence.acts.sources import add_authors, add_source, reinstate_source, retract_source, save_source
from evidence.acts.stages import revise_stage
from evidence.acts.starter_offers import publish_starter_assessment, publish_starter_correction
from evidence.acts.suggestions import receive_suggestion
from evidence.acts.tokens import issue_token, revoke_token
from evidence.acts.watches import Reading, save_watch, store_reading, twin_of
