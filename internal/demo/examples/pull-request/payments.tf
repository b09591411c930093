resource "kubernetes_secret_v1" "payments" {
  metadata {
    name      = "payments"
    namespace = "default"

    annotations = {
      "vault.security.banzaicloud.io/vault-addr" = "https://vault.example.com:8200"
      "vault.security.banzaicloud.io/vault-role" = "payments"
    }
  }

  data = {
    API_KEY = "vault:kv/data/payments#api_key"
  }
}
