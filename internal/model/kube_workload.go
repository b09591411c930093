package model

import "github.com/ekscheck/ekscheck/internal/value"

// Workload is a Kubernetes object that runs pods.
type Workload struct {
	*KubeObject
	// Template holds the pods' metadata and spec.
	Template Fields
}

// podTemplates gives the path to the pod template in each kind of workload.
var podTemplates = map[string][]string{
	"Pod": {}, "CronJob": {"spec", "jobTemplate", "spec", "template"},
	"Deployment": {"spec", "template"}, "StatefulSet": {"spec", "template"}, "DaemonSet": {"spec", "template"},
	"Job": {"spec", "template"}, "ReplicaSet": {"spec", "template"}, "ReplicationController": {"spec", "template"},
}

// Workloads returns the objects that run pods.
func (m *Model) Workloads() []Workload {
	return once(m, func(m *Model) []Workload {
		var workloads []Workload
		for _, o := range m.KubeObjects() {
			if path, ok := podTemplates[o.Kind]; ok && !o.Patch {
				workloads = append(workloads, Workload{o, o.In(path...)})
			}
		}
		return workloads
	})
}

// Pod returns the pod spec.
func (w Workload) Pod() Fields { return w.Template.In("spec") }

// Account returns the service account that the pods run as.
func (w Workload) Account() Account {
	return Account{w.Namespace, w.Pod().Field("serviceAccountName").Or(w.Pod().Field("serviceAccount"), value.NewString("default"))}
}
