terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

provider "aws" {
  region      = "us-east-1"
  access_key  = "test"
  secret_key  = "test"
  max_retries = 1

  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true

  endpoints {
    ec2 = "http://MOTO"
  }
}

data "aws_caller_identity" "current" {}

data "aws_subnets" "default" {}

resource "aws_iam_role" "cluster" {
  name = "shop-cluster"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "eks.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_log_group" "cluster" {
  name = "/aws/eks/shop/cluster"
}

resource "aws_eks_cluster" "shop" {
  name     = "shop"
  role_arn = aws_iam_role.cluster.arn
  tags     = { Account = data.aws_caller_identity.current.account_id }

  vpc_config {
    subnet_ids = data.aws_subnets.default.ids
  }

  depends_on = [aws_cloudwatch_log_group.cluster]
}
