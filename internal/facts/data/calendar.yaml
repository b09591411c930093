# Kubernetes versions on EKS, oldest first. Add a version only with confirmed dates.
as_of: 2026-08-22
sources:
  - https://github.com/endoflife-date/endoflife.date/blob/master/products/amazon-eks.md
facts:
  - {version: "1.25", released: 2023-02-21, standard_ends: 2024-05-01, extended_ends: 2025-05-01}
  - {version: "1.26", released: 2023-04-11, standard_ends: 2024-06-11, extended_ends: 2025-06-11}
  - {version: "1.27", released: 2023-05-24, standard_ends: 2024-07-24, extended_ends: 2025-07-24}
  - {version: "1.28", released: 2023-09-26, standard_ends: 2024-11-26, extended_ends: 2025-11-26}
  - {version: "1.29", released: 2024-01-23, standard_ends: 2025-03-23, extended_ends: 2026-03-23}
  - {version: "1.30", released: 2024-05-23, standard_ends: 2025-07-23, extended_ends: 2026-07-23}
  - {version: "1.31", released: 2024-09-26, standard_ends: 2025-11-26, extended_ends: 2026-11-26}
  - {version: "1.32", released: 2025-01-25, standard_ends: 2026-03-23, extended_ends: 2027-03-23}
  - {version: "1.33", released: 2025-05-28, standard_ends: 2026-07-29, extended_ends: 2027-07-29}
  - {version: "1.34", released: 2025-10-06, standard_ends: 2026-12-02, extended_ends: 2027-12-02}
  - {version: "1.35", released: 2026-01-28, standard_ends: 2027-03-27, extended_ends: 2028-03-27}
  - {version: "1.36", released: 2026-06-02, standard_ends: 2027-08-02, extended_ends: 2028-08-02}
