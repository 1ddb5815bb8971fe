"""The files that `import_figures` knows. To read another, declare it here."""

from occupations.figures.declarations import About, Column, Credit, Reuse, Study
from occupations.models import Measure

Unit = Measure.Unit

OEWS = Credit(
    title="Occupational Employment and Wage Statistics",
    publisher="U.S. Bureau of Labor Statistics",
    date="May {year}",
    licence="public domain",
    url="https://www.bls.gov/oes/tables.htm",
)
PROJECTIONS = Credit(
    title="Employment Projections",
    publisher="U.S. Bureau of Labor Statistics",
    date="{year} to {end}",
    licence="public domain",
    url="https://www.bls.gov/emp/tables.htm",
)
GPTS = Credit(
    title="GPTs are GPTs",
    publisher="Eloundou, Manning, Mishkin and Rock",
    date="2024",
    licence="MIT licence, © 2024 OpenAI",
    url="https://github.com/openai/GPTs-are-GPTs",
)
ECONOMIC_INDEX = Credit(
    title="Anthropic Economic Index",
    publisher="Massenkoff and McCrory (Anthropic)",
    date="March 2026",
    licence="CC-BY",
    url="https://www.anthropic.com/economic-index",
)
WORKING_WITH_AI = Credit(
    title="Working with AI",
    publisher="Tomlinson, Jaffe, Wang, Counts and Suri (Microsoft Research)",
    date="2025",
    licence="CC BY 4.0",
    url="https://github.com/microsoft/working-with-ai",
)

BLS_TERMS = Reuse("https://www.bls.gov/opub/copyright-information.htm")
CC_BY_4 = Reuse("https://creativecommons.org/licenses/by/4.0/")
# The publisher names no version of CC BY, so this leads to its own statement.
ECONOMIC_INDEX_TERMS = Reuse("https://huggingface.co/datasets/Anthropic/EconomicIndex")
GPTS_TERMS = Reuse(
    "https://opensource.org/license/mit",
    notice=(
        "Copyright (c) 2024 OpenAI. Permission is hereby granted, free of charge, to any person obtaining a copy of "
        'this software and associated documentation files (the "Software"), to deal in the Software without '
        "restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, "
        "sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to "
        "do so, subject to the following conditions: The above copyright notice and this permission notice shall be "
        'included in all copies or substantial portions of the Software. THE SOFTWARE IS PROVIDED "AS IS", WITHOUT '
        "WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, "
        "FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE "
        "LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, "
        "ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE."
    ),
)

_NO_WAGE = {"*": "Not published", "#": "Above the highest wage that BLS publishes"}
# BLS raises that ceiling from time to time, and gives it only in a workbook's notes.
_CEILING_KNOWN = range(2022, 2026)
_BETA = (
    "A weighted share of the job’s tasks. One whose time a language model could halve counts in full, and one where "
    "that would take more software counts half. Core tasks weigh twice as much as the rest."
)
_EXPOSURE = {"E0": "no", "E1": "yes", "E2": "with more software"}
# Least first.
EDUCATION = (
    "No formal educational credential",
    "High school diploma or equivalent",
    "Some college, no degree",
    "Postsecondary nondegree award",
    "Associate’s degree",
    "Bachelor’s degree",
    "Master’s degree",
    "Doctoral or professional degree",
)
_EXPERIENCE = ("None", "Less than 5 years", "5 years or more")
_TRAINING = (
    "None",
    *(f"{length}-term on-the-job training" for length in ("Short", "Moderate", "Long")),
    "Apprenticeship",
    "Internship/residency",
)


def _needed(heading: str, name: str, meaning: str, categories: tuple[str, ...]) -> Column:
    return Column(heading, name, Unit.NEEDED, meaning, {category.upper(): category for category in categories})


STUDIES = (
    Study(
        slug="bls-oews",
        credit=OEWS,
        reuse=BLS_TERMS,
        since=2022,
        about=About.SOC_CODE,
        key="OCC_CODE",
        title="OCC_TITLE",
        only={"O_GROUP": "detailed", "AREA_TITLE": "U.S.", "I_GROUP": "cross-industry"},
        columns=[
            Column("TOT_EMP", "Jobs in the US", Unit.JOBS, "Leaves out the self-employed.", {"**": "Not published"}),
            Column(
                "A_MEDIAN",
                "Median pay a year",
                Unit.DOLLARS,
                "Half earn more, and half less.",
                _NO_WAGE,
                dated_labels={"#": (_CEILING_KNOWN, "At least $239,200")},
            ),
            Column(
                "H_MEDIAN",
                "Median pay an hour",
                Unit.DOLLARS,
                "Not given for some salaried jobs.",
                _NO_WAGE,
                dated_labels={"#": (_CEILING_KNOWN, "At least $115")},
            ),
        ],
    ),
    Study(
        slug="bls-projections",
        credit=PROJECTIONS,
        reuse=BLS_TERMS,
        since=2020,
        about=About.SOC_CODE,
        key="National Employment Matrix code",
        title="National Employment Matrix title",
        only={"Occupation type": "Line item"},
        dated_headings=True,
        # Mostly those of the export from BLS's own search page.
        aliases={
            "Occupation Code": "National Employment Matrix code",
            "Occupation Title": "National Employment Matrix title",
            "Employment Percent Change": "Employment change, percent",
            "Typical Entry-Level Education": "Typical education needed for entry",
            "Typical on-the-job training needed to attain competency in the occupation": "Typical on-the-job training",
        },
        columns=[
            Column(
                "Employment change, percent",
                "BLS’s forecast of the change in US jobs",
                Unit.PERCENT,
                "Over ten years, with the self-employed included. It is a forecast, not a measurement.",
                bounds=(-100, 1000),
            ),
            Column(
                "Occupational openings, annual average",
                "BLS’s forecast of openings a year",
                Unit.OPENINGS,
                "New jobs, and those left by people who retire or change occupation.",
            ),
            _needed(
                "Typical education needed for entry",
                "Education needed",
                "What is typical for entry in the US.",
                EDUCATION,
            ),
            _needed(
                "Work experience in a related occupation", "Experience needed", "In a related occupation.", _EXPERIENCE
            ),
            _needed(
                "Typical on-the-job training", "Training needed", "Once in the job, to become competent.", _TRAINING
            ),
        ],
    ),
    Study(
        slug="gpts-occupations",
        credit=GPTS,
        reuse=GPTS_TERMS,
        about=About.ONET_CODE,
        key="O*NET-SOC Code",
        title="Title",
        columns=[
            Column(
                "human_rating_beta",
                "AI could speed it up, as people rated it",
                Unit.SCORE,
                f"{_BETA} It is an opinion about what is possible.",
            ),
            Column(
                "dv_rating_beta",
                "AI could speed it up, as GPT-4 rated it",
                Unit.SCORE,
                f"{_BETA} Here GPT-4 was the rater.",
            ),
        ],
    ),
    Study(
        slug="gpts-tasks",
        credit=GPTS,
        reuse=GPTS_TERMS,
        about=About.TASK_ID,
        key="Task ID",
        columns=[
            Column(
                "human_exposure_agg",
                "AI could speed it up, people said",
                Unit.CATEGORY,
                "Whether people thought that a language model could halve the time that the task takes.",
                _EXPOSURE,
            ),
            Column("gpt4_exposure", "GPT-4 said", Unit.CATEGORY, "The same question, put to GPT-4.", _EXPOSURE),
        ],
    ),
    Study(
        slug="anthropic-occupations",
        credit=ECONOMIC_INDEX,
        reuse=ECONOMIC_INDEX_TERMS,
        about=About.SOC_CODE,
        key="occ_code",
        title="title",
        columns=[
            Column(
                "observed_exposure",
                "Seen in use of Claude",
                Unit.SCORE,
                "“Observed exposure”: how far tasks that a language model could speed up appear in work done with "
                "Claude, with automated use counting for more. It covers one company’s product.",
            )
        ],
    ),
    Study(
        slug="anthropic-tasks",
        credit=ECONOMIC_INDEX,
        reuse=ECONOMIC_INDEX_TERMS,
        about=About.TASK_TEXT,
        key="task",
        columns=[
            Column(
                "penetration",
                "Seen in use of Claude",
                Unit.SCORE,
                "“Task penetration”, from 0 to 1. Zero means that the task was seen too seldom to count, not that AI "
                "cannot do it.",
            )
        ],
    ),
    Study(
        slug="microsoft-occupations",
        credit=WORKING_WITH_AI,
        reuse=CC_BY_4,
        about=About.SOC_CODE,
        key="SOC Code",
        title="title",
        columns=[
            Column(
                "ai_applicability_score",
                "Seen in use of Copilot",
                Unit.SCORE,
                "“AI applicability”: how far the job’s activities overlap with what Bing Copilot was used for in the "
                "US from January to September 2024. The authors warn that it does not measure job replacement.",
            )
        ],
    ),
)
