package main

import (
	"github.com/spf13/cobra"
)

func depsCommand(g *globals) *cobra.Command {
	var repository string
	fetch := &cobra.Command{
		Use:   "fetch",
		Short: "Download the sources jars that the classpath lacks",
		Long: "Downloads missing sources jars into skel's cache, each checked against its published checksum.\n" +
			"The repository is --repository, else SKEL_MAVEN_REPOSITORY, else the mirror in ~/.m2/settings.xml.",
		Example: "  skel deps fetch --repository https://repo.example.com/maven",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ix, err := g.open(false)
			if err != nil {
				return err
			}
			defer closeIndex(ix)
			return ix.FetchSources(cmd.Context(), repository, cmd.OutOrStdout())
		},
	}
	fetch.Flags().StringVar(&repository, "repository", "", "the Maven repository's `URL`")
	cmd := &cobra.Command{
		Use:     "deps",
		Short:   "Download the sources of JVM dependencies",
		GroupID: groupIndex,
		RunE:    func(*cobra.Command, []string) error { return usagef("deps needs a subcommand: fetch") },
	}
	cmd.AddCommand(fetch)
	return cmd
}
