"""R. D. Baker's artillery, which takes the place of the AA gun in Axis & Allies Classic."""

ARTILLERY = "artillery"
AA_GUN = "aaGun"
