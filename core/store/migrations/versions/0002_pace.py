"""Where a job stood when its present stage began, from which its time left is estimated."""

from alembic import op
from sqlalchemy import JSON, Column

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("jobs", Column("stage_began", JSON))
