"""Why a template model decided as it did."""
