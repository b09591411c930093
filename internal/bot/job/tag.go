package job

import (
	"net/url"
	"strconv"
)

// Tag says which job made a check run. GitHub stores it as the run's external id and returns it in events,
// which for a fork name no pull request.
type Tag struct {
	Pull     int
	BaseRef  string
	BaseSHA  string
	Delivery string
	// Aborted is set on a run that was completed without a verdict.
	Aborted bool
}

const tagVersion = "1"

func (t Tag) String() string {
	values := url.Values{"v": {tagVersion}, "pull": {strconv.Itoa(t.Pull)}, "base": {t.BaseRef}, "delivery": {t.Delivery}}
	if t.BaseSHA != "" {
		values.Set("from", t.BaseSHA)
	}
	if t.Aborted {
		values.Set("aborted", "1")
	}
	return values.Encode()
}

// ParseTag reads an external id. It returns the zero Tag for one that is not ours.
func ParseTag(externalID string) Tag {
	values, err := url.ParseQuery(externalID)
	pull, notNumber := strconv.Atoi(values.Get("pull"))
	if err != nil || notNumber != nil || values.Get("v") != tagVersion {
		return Tag{}
	}
	return Tag{
		Pull: pull, BaseRef: values.Get("base"), BaseSHA: values.Get("from"),
		Delivery: values.Get("delivery"), Aborted: values.Has("aborted"),
	}
}
