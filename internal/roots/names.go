package roots

import (
	"path"
	"slices"
	"strings"
)

// environmentName gives "prod" for both envs/prod.tfvars and envs/prod/terraform.tfvars.
func environmentName(varFile string) string {
	if dir := path.Dir(varFile); isAutoLoaded(varFile) && dir != "." {
		return path.Base(dir)
	}
	return varFileStem(varFile)
}

// distinguish renames the environments that would share a name: by the folders in which their paths differ, as in
// "eu/prod" and "us/prod", or failing that by their paths.
func distinguish(environments []Environment) {
	for _, group := range namesakes(environments) {
		common := strings.Split(path.Dir(group[0].Path), "/")
		for _, env := range group {
			folders := strings.Split(path.Dir(env.Path), "/")
			common = slices.DeleteFunc(common, func(folder string) bool { return !slices.Contains(folders, folder) })
		}
		for _, env := range group {
			own := slices.DeleteFunc(strings.Split(path.Dir(env.Path), "/"), func(folder string) bool { return slices.Contains(common, folder) })
			env.Name = path.Join(append(own, env.Name)...)
		}
	}
	for _, group := range namesakes(environments) {
		for _, env := range group {
			env.Name = env.Path
		}
	}
}

// namesakes returns the groups of environments that have one name.
func namesakes(environments []Environment) [][]*Environment {
	byName := map[string][]*Environment{}
	for i, env := range environments {
		byName[env.Name] = append(byName[env.Name], &environments[i])
	}
	var groups [][]*Environment
	for _, group := range byName {
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}
