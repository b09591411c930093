package facts

import (
	"time"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// KubernetesRelease is the life of one Kubernetes minor version on EKS.
type KubernetesRelease struct {
	Version      versions.Version `yaml:"version"`
	Released     time.Time        `yaml:"released"`
	StandardEnds time.Time        `yaml:"standard_ends"`
	ExtendedEnds time.Time        `yaml:"extended_ends"`
}

// Support is how EKS treats a Kubernetes version on some day.
type Support int

// The stages of support, in order.
const (
	SupportUnknown Support = iota // newer than the calendar, or older and perhaps not ended yet
	SupportStandard
	SupportExtended
	SupportEnded
)

// Calendar lists the Kubernetes versions of EKS, oldest first.
var Calendar = lazy[[]KubernetesRelease]("calendar")

// Kubernetes looks up the minor version of v in the calendar.
func Kubernetes(v versions.Version) (KubernetesRelease, bool) {
	for _, release := range Calendar() {
		if sameMinor(release.Version, v) {
			return release, true
		}
	}
	return KubernetesRelease{}, false
}

func sameMinor(a, b versions.Version) bool { return a.Major() == b.Major() && a.Minor() == b.Minor() }

// SupportOn gives the stage of a version on a day. A stage includes its last day.
func SupportOn(v versions.Version, today time.Time) Support {
	release, listed := Kubernetes(v)
	switch oldest := Calendar()[0]; {
	case !listed && v.Compare(oldest.Version) < 0 && passed(oldest.ExtendedEnds, today):
		return SupportEnded
	case !listed:
		return SupportUnknown
	case passed(release.ExtendedEnds, today):
		return SupportEnded
	case passed(release.StandardEnds, today):
		return SupportExtended
	}
	return SupportStandard
}

func passed(day, today time.Time) bool { return !today.Before(day.AddDate(0, 0, 1)) }

// OldestSupported is the lowest version that a cluster can run on a day. Once
// the whole calendar has passed it is the newest listed, which is still a lower bound.
func OldestSupported(today time.Time) versions.Version {
	calendar := Calendar()
	for _, release := range calendar {
		if !passed(release.ExtendedEnds, today) {
			return release.Version
		}
	}
	return calendar[len(calendar)-1].Version
}
