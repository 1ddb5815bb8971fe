"""Made-up figures about the made-up release, under each publisher's real headings."""

from tests.occupations.releases import CLOCKS, CODE, KITES, LAMPS, STUNT_KITES

PAY = [
    ["OCC_CODE", "OCC_TITLE", "O_GROUP", "TOT_EMP", "H_MEDIAN", "A_MEDIAN"],
    ["00-0000", "All Occupations", "total", 99000, 20, 41600],
    ["51-9901", "Kite Makers", "detailed", 12340, 21.5, 44720],
    ["37-9902", "Lamplighters", "detailed", "**", "#", "*"],
    ["11-2090", "Tower Managers", "broad", 700, 30, 62400],
    ["11-2090", "Tower Managers", "detailed", 700, 30, 62400],
    ["53-9909", "Balloonists", "detailed", 50, 25, 52000],
]
GPTS = [
    [CODE, "Title", "dv_rating_beta", "human_rating_beta"],
    [KITES, "Kite Makers", 0.9, 0.8],
    [STUNT_KITES, "Stunt Kite Makers", 0.5, 0.5],
    [LAMPS, "Lamplighters", 0.1, ""],
    [CLOCKS, "Clock Tower Managers", 0.2, 0.3],
]
GPTS_TASKS = [
    ["", CODE, "Task ID", "Task", "human_exposure_agg", "gpt4_exposure"],
    [0, KITES, "1.0", "Cut sails from cloth.", "E0", "E2"],
    [1, KITES, "77.0", "Paint dragons.", "E1", "E1"],
]
CLAUDE = [
    ["occ_code", "title", "observed_exposure"],
    ["51-9901", "Kite Makers", 0.0],
    ["37-9902", "Lamplighters", 0.0],
    ["11-2093", "Clock Tower Managers", 0.4],
    ["53-9909", "Balloonists", 0.6],
]
CLAUDE_TASKS = [["task", "penetration"], ["cut sails  from cloth.", 0.75], ["Sweep the floor.", 0.5], ["Sing.", 0]]
COPILOT = [["SOC Code", "title", "ai_applicability_score"], ["51-9901", "Kite Makers", 0.25]]
ALL = [PAY, GPTS, GPTS_TASKS, CLAUDE, CLAUDE_TASKS, COPILOT]
