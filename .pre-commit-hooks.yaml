- id: ekscheck
  name: ekscheck
  description: Fail a commit whose Terraform will break on Amazon EKS
  entry: ekscheck check
  language: golang
  pass_filenames: false
  files: &inputs \.(tf|tofu|tfvars|hcl|json|ya?ml|tftpl|tpl)$
- id: ekscheck-fix
  name: ekscheck fix
  description: Apply ekscheck's safe fixes
  entry: ekscheck fix
  language: golang
  pass_filenames: false
  files: *inputs
