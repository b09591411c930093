package controllers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var webhookRace = &analysis.Rule{ID: "controller-webhook-race", Severity: analysis.Warning, Run: checkWebhookRace}

func checkWebhookRace(p *analysis.Pass) {
	controllers := p.EKS.Controllers(p.IsNew)
	for _, c := range controllers {
		if c.Chart != model.LoadBalancerChart || !gatesServices(c) || !p.IsNew(c.Release) {
			continue
		}
		_, hasty := c.Waiver()
		var unordered, early []model.Subject
		for _, other := range serviceMakers(p, c, controllers) {
			switch {
			case p.EKS.WaitsFor(c.Release, other):
			case !p.EKS.WaitsFor(other, c.Release):
				unordered = append(unordered, other)
			case hasty && !p.EKS.PausesBetween(c.Release, other):
				early = append(early, other)
			}
		}
		if len(unordered)+len(early) > 0 {
			reportRace(p, c, unordered, early)
		}
	}
}

// gatesServices reports whether every new Service certainly needs an answer from the controller's webhook.
func gatesServices(c *model.Controller) bool {
	config := c.Values().Get("serviceMutatorWebhookConfig")
	selects := func(key value.Value) bool {
		name, known := key.Text()
		return !known || strings.Contains(name, "Selector") && config.Get(name).IsEmpty() != value.Yes
	}
	return c.Versions.AtLeast("1.5") && !slices.ContainsFunc(config.Keys(), selects) &&
		c.Values().On("enableServiceMutatorWebhook", true).And(config.Get("failurePolicy").Is("Ignore").Not()) == value.Yes
}

// serviceMakers returns the new things that make a Service on a controller's cluster.
func serviceMakers(p *analysis.Pass, c *model.Controller, controllers []*model.Controller) []model.Subject {
	var makers []model.Subject
	for _, other := range controllers {
		if other != c && other.Target == c.Target && other.MakesService() == value.Yes {
			makers = append(makers, other.Release)
		}
	}
	for _, service := range p.EKS.KubeObjects("Service") {
		if service.Target == c.Target && !service.Patch && service.APIVersion.Contains("/") != value.Yes {
			makers = append(makers, service)
		}
	}
	return slices.DeleteFunc(makers, func(s model.Subject) bool { return s.Declared().Exists != value.Yes || !p.IsNew(s) })
}

func reportRace(p *analysis.Pass, c *model.Controller, unordered, early []model.Subject) {
	others := slices.Concat(unordered, early)
	f := analysis.Finding{
		Subject: others[0], Cause: c.Address, IfNew: true,
		Symptom: `failed calling webhook "mservice.elbv2.k8s.aws" ... no endpoints available for service "aws-load-balancer-webhook-service"`,
	}
	var names, remedies []string
	var changes []edit.Change
	for _, other := range others {
		names = append(names, other.Declared().Address)
		f.Related = append(f.Related, analysis.Note{At: other.Declared().Args, Text: "this creates a Service"})
	}
	for _, other := range unordered {
		changes = append(changes, awaitController(p.EKS, c, other))
	}
	if len(unordered) > 0 {
		f.Related[0] = analysis.Note{At: c.Args, Text: "the controller is installed here"}
		remedies = append(remedies, "add the controller to depends_on")
	}
	if wait, hasty := c.Waiver(); hasty {
		changes, remedies = append(changes, edit.Remove(wait)), append(remedies, "remove wait = false from the controller")
		if len(unordered) == 0 {
			f.At = wait
		}
	}
	f.Message = fmt.Sprintf("%s can create a Service before the pods of %s are ready, and the webhook of that controller then refuses it and fails the apply; %s",
		listed(names), c, strings.Join(remedies, " and "))
	f.Fix = analysis.Safe("Wait for the load balancer controller", changes...)
	p.Report(f)
}

// awaitController makes no change where the controller itself needs the other: for its nodes, or for its certificate.
func awaitController(m *model.Model, c *model.Controller, other model.Subject) edit.Change {
	if r, ok := other.(*model.Release); ok {
		if r.Chart == model.KarpenterChart || r.Chart == model.CertManagerChart && c.Values().On("enableCertManager", false) != value.No {
			return edit.Change{}
		}
	}
	return m.Await(other, c.Release)
}

// listed names a few, and counts the rest.
func listed(names []string) string {
	const shown = 4
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
